#include "client/app/player_controller.h"
#include "client/render/viewer.h"

static bool is_playing(const View *view, int seat)
{
    const PlayerInfo *standing = view_player_info(view, seat);
    return standing != NULL && !standing->away;
}

/* The first player from `seat` on, going by `step` and wrapping round. */
static int find_player(const View *view, int seat, int step)
{
    for (int i = 0; i < view->seat_count; i++) {
        int candidate = (seat + i * step + 2 * view->seat_count) % view->seat_count;
        if (is_playing(view, candidate)) {
            return candidate;
        }
    }
    return 0;
}

static Vec2 roaming_direction(const InputState *input)
{
    Vec2 walk = {input_state_axis(input, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT),
                 input_state_axis(input, ACTION_MOVE_UP, ACTION_MOVE_DOWN)};
    Vec2 drive = {input_state_axis(input, ACTION_TURN_LEFT, ACTION_TURN_RIGHT),
                  input_state_axis(input, ACTION_FORWARD, ACTION_BACKWARD)};
    Vec2 direction = vec2_limit(vec2_add(walk, drive), 1);
    return vec2_length(direction) < CONTROL_DOWN_AMOUNT ? vec2(0, 0) : direction;
}

void spectator_steer(Spectator *spectator, const InputState *input, Camera *camera,
                     const View *view, float elapsed_s)
{
    int step = (input_state_presses(input, ACTION_BLASTER) > 0) -
               (input_state_presses(input, ACTION_SWORD) > 0);
    Vec2 direction = roaming_direction(input);
    spectator->by_hand = (spectator->by_hand || step != 0 || vec2_length(direction) > 0) &&
                         input_state_presses(input, ACTION_PING) == 0;
    if (!spectator->by_hand) {
        spectator->seat = director_choose(&spectator->director, view, elapsed_s);
        spectator->roaming = false;
    }
    spectator->seat =
        find_player(view, spectator->seat + (spectator->roaming ? 0 : step), step < 0 ? -1 : 1);
    spectator->roaming = vec2_length(direction) > 0 || (spectator->roaming && step == 0);
    camera_zoom(camera, input_state_presses(input, ACTION_THROW_HIGHER) -
                            input_state_presses(input, ACTION_THROW_LOWER));
    if (spectator->roaming) {
        camera_roam(camera, view, direction, elapsed_s);
    } else {
        camera_follow(camera, view, spectator->seat, vec2(0, 0), elapsed_s);
    }
}

int spectator_followed_seat(const Spectator *spectator, const View *view)
{
    return !spectator->roaming && is_playing(view, spectator->seat) ? spectator->seat : SEAT_NONE;
}

#define LEAD_WITHOUT_POINTER 0.45F

PlayerController controller_make(bool autopilot, uint64_t seed)
{
    return (PlayerController){.builder = input_builder_make(),
                              .autopilot =
                                  autopilot ? bot_create(BRAIN_DEFAULT, SKILL_NORMAL, seed) : NULL};
}

void controller_release(PlayerController *controller)
{
    if (controller->autopilot != NULL) {
        bot_destroy(controller->autopilot);
    }
}

Input controller_steer(PlayerController *controller, Controls controls, const Presenter *presenter,
                       float elapsed_s)
{
    const View *view = presenter->frame.view;
    if (view != NULL && controller->autopilot != NULL) {
        controller->input = bot_think(controller->autopilot, view);
    } else if (view != NULL && !controls.under_menu) {
        AimContext sight = {view, controller->body,
                            camera_to_world(&presenter->camera, controls.pointer)};
        controller->builder.assisted = presenter->settings->aim_assist;
        controller->builder.sneak_toggles = presenter->settings->sneak_toggles;
        controller->input =
            input_builder_build(&controller->builder, controls.input, sight, elapsed_s);
    } else {
        controller->input = input_repeated(controller->input);
        controller->input.buttons &= BUTTON_SNEAK;
        input_set_move(&controller->input, vec2(0, 0));
    }
    return controller->input;
}

static void look_as_spectator(PlayerController *controller, Controls controls, Presenter *presenter,
                              float elapsed_s)
{

    const View *view = presenter->frame.view;
    static const InputState resting;
    spectator_steer(&controller->spectator, controls.under_menu ? &resting : controls.input,
                    &presenter->camera, view, elapsed_s);
    presenter->frame.followed_seat = spectator_followed_seat(&controller->spectator, view);
}

static void look_as_player(PlayerController *controller, Controls controls, Presenter *presenter,
                           float elapsed_s)
{
    const View *view = presenter->frame.view;
    const EntityView *body = viewer_body(view);
    controller->body = body != NULL ? body->position : controller->body;
    bool by_hand = controller->autopilot == NULL && !controls.under_menu;
    bool by_mouse = controls.input->scheme == SCHEME_MOUSE;
    Vec2 lead = by_mouse ? camera_lead(&presenter->camera, controls.pointer)
                         : vec2_from_angle(LEAD_WITHOUT_POINTER, controller->builder.facing_deg);
    camera_follow(&presenter->camera, view, view->seat,
                  by_hand && !presenter->settings->reduced_motion ? lead : vec2(0, 0), elapsed_s);
    presenter->frame.aim = (Aim){
        .active = by_hand,
        .input = controller->input,
        .throwing = by_hand && !view_is_in_volleys(view) &&
                            !(view->own.pawn.flags & PAWN_LACKS(WEAPON_DECOY))
                        ? input_builder_aimed_throw(controls.input)
                        : WEAPON_NONE,
        .cursor = by_mouse ? camera_to_world(&presenter->camera, controls.pointer)
                           : input_builder_target(&controller->builder, controller->body),
    };
}

void controller_look(PlayerController *controller, Controls controls, Presenter *presenter,
                     float elapsed_s)
{
    if (presenter->frame.view->seat == SEAT_NONE) {
        look_as_spectator(controller, controls, presenter, elapsed_s);
    } else {
        look_as_player(controller, controls, presenter, elapsed_s);
    }
}
