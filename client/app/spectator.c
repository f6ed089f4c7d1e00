#include "client/app/spectator.h"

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

static Vec2 roaming_direction(const Hands *hands)
{
    Vec2 walk = {hands_axis(hands, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT),
                 hands_axis(hands, ACTION_MOVE_UP, ACTION_MOVE_DOWN)};
    Vec2 drive = {hands_axis(hands, ACTION_TURN_LEFT, ACTION_TURN_RIGHT),
                  hands_axis(hands, ACTION_FORWARD, ACTION_BACKWARD)};
    Vec2 direction = vec2_limit(vec2_add(walk, drive), 1);
    return vec2_length(direction) < CONTROL_DOWN_AMOUNT ? vec2(0, 0) : direction;
}

void spectator_steer(Spectator *spectator, const Hands *hands, Camera *camera, const View *view,
                     float elapsed_s)
{
    int step =
        (hands_presses(hands, ACTION_BLASTER) > 0) - (hands_presses(hands, ACTION_SWORD) > 0);
    Vec2 direction = roaming_direction(hands);
    spectator->seat =
        find_player(view, spectator->seat + (spectator->roaming ? 0 : step), step < 0 ? -1 : 1);
    spectator->roaming = vec2_length(direction) > 0 || (spectator->roaming && step == 0);
    camera_zoom(camera, hands_presses(hands, ACTION_THROW_HIGHER) -
                            hands_presses(hands, ACTION_THROW_LOWER));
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
