#include "client/app/driver.h"

#include "client/render/viewer.h"

#define LEAD_WITHOUT_POINTER 0.45F

Driver driver_make(const App *app)
{
    Driver driver = {.helm = helm_make()};
    if (app->options->autopilot) {
        driver.autopilot = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, app->now_ns);
    }
    return driver;
}

void driver_release(Driver *driver)
{
    if (driver->autopilot != NULL) {
        bot_destroy(driver->autopilot);
    }
}

static Vec2 ground_under_pointer(const App *app, const Presenter *presenter)
{
    return camera_to_world(&presenter->camera, window_pointer(app->window));
}

Input driver_steer(Driver *driver, const App *app, const Presenter *presenter, float elapsed_s)
{
    const View *view = presenter->frame.view;
    if (view != NULL && driver->autopilot != NULL) {
        driver->input = bot_think(driver->autopilot, view);
    } else if (view != NULL && app_scene_is_in_front(app)) {
        HelmSight sight = {view, driver->body, ground_under_pointer(app, presenter)};
        driver->helm.assisted = app->settings.aim_assist;
        driver->input = helm_steer(&driver->helm, &app->hands, sight, elapsed_s);
    } else {
        driver->input = input_repeated(driver->input);
        input_set_move(&driver->input, vec2(0, 0));
    }
    return driver->input;
}

static void look_as_spectator(Driver *driver, const App *app, Presenter *presenter, float elapsed_s)
{
    static const Hands resting;
    const View *view = presenter->frame.view;
    spectator_steer(&driver->spectator, app_scene_is_in_front(app) ? &app->hands : &resting,
                    &presenter->camera, view, elapsed_s);
    presenter->frame.followed_seat = spectator_followed_seat(&driver->spectator, view);
}

static void look_as_player(Driver *driver, const App *app, Presenter *presenter, float elapsed_s)
{
    const View *view = presenter->frame.view;
    const EntityView *body = viewer_body(view);
    driver->body = body != NULL ? body->position : driver->body;
    bool by_hand = driver->autopilot == NULL && app_scene_is_in_front(app);
    bool by_mouse = app->hands.scheme == SCHEME_MOUSE;
    Vec2 lead = by_mouse ? camera_lead(&presenter->camera, window_pointer(app->window))
                         : vec2_from_angle(LEAD_WITHOUT_POINTER, driver->helm.facing_deg);
    camera_follow(&presenter->camera, view, view->seat, by_hand ? lead : vec2(0, 0), elapsed_s);
    presenter->frame.aim = (Aim){
        .active = by_hand,
        .input = driver->input,
        .throwing = by_hand ? helm_aiming(&app->hands) : WEAPON_NONE,
        .cursor = by_mouse ? ground_under_pointer(app, presenter)
                           : helm_target(&driver->helm, driver->body),
    };
}

void driver_look(Driver *driver, const App *app, Presenter *presenter, float elapsed_s)
{
    if (presenter->frame.view->seat == SEAT_NONE) {
        look_as_spectator(driver, app, presenter, elapsed_s);
    } else {
        look_as_player(driver, app, presenter, elapsed_s);
    }
}
