#include "client/app/loop.h"

#include <stdlib.h>

#include <uv.h>

#include "client/app/dispatch.h"
#include "client/app/screenshot.h"
#include "client/platform/sdl/frame_cap.h"
#include "client/render/palette.h"
#include "client/ui/form_draw.h"

/* After a stall, animations carry on from where they were. The session keeps its own time. */
#define FRAME_LONGEST_S 0.25F

static float start_frame(App *app)
{
    uint64_t before_ns = app->now_ns;
    app->now_ns = uv_hrtime();
    return minf((float)(app->now_ns - before_ns) * 1e-9F, FRAME_LONGEST_S);
}

static void take_events(App *app, float elapsed_s)
{
    SDL_Event event;
    while (!app->quitting && SDL_PollEvent(&event)) {
        dispatch_event(app, &event);
    }
    dispatch_held_keys(app, elapsed_s);
}

static void poll_hosting(App *app)
{
    Error complaint;
    hosting_poll(app->hosting, app->now_ns);
    if (hosting_take_complaint(app->hosting, &complaint)) {
        toast_show(&app->toast, complaint.text);
    }
}

static void update_screen(App *app, Screen *screen, float elapsed_s)
{
    screen->age_s += elapsed_s;
    if (screen->kind->update != NULL && !app->quitting) {
        screen->kind->update(app, screen->state, elapsed_s);
    }
}

/* The top screen goes first, so that a scene that it opens has been updated before it is drawn. */
static void update(App *app, float elapsed_s)
{
    if (app->hosting != NULL) {
        poll_hosting(app);
    }
    if (!app_scene_is_in_front(app)) {
        update_screen(app, app->screens.top, elapsed_s);
    }
    update_screen(app, screen_stack_scene(&app->screens), elapsed_s);
    toast_update(&app->toast, elapsed_s);
    hands_end_frame(&app->hands, elapsed_s);
    dispatch_settle(app);
}

static void draw_screen(App *app, const Screen *screen)
{
    if (screen->kind->draw != NULL) {
        screen->kind->draw(app, screen->state);
    }
    form_draw(app->canvas, &screen->form, screen->age_s, app->hands.scheme == SCHEME_GAMEPAD);
}

static void draw(App *app)
{
    const Screen *scene = screen_stack_scene(&app->screens);
    app->pointer_hidden = false;
    canvas_begin(app->canvas, PALETTE_NIGHT);
    draw_screen(app, scene);
    if (app->screens.top != scene) {
        draw_screen(app, app->screens.top);
    }
    toast_draw(&app->toast, app->canvas);
    canvas_end(app->canvas);
    SDL_ShowCursor(app->pointer_hidden ? SDL_DISABLE : SDL_ENABLE);
}

static void save_screenshot(App *app)
{
    const char *path = app->options->screenshot;
    Error error;
    if (path != NULL && app->exit_status == EXIT_SUCCESS) {
        draw(app);
        /* Checked again, because a hosted server may have written there since the start. */
        if (!screenshot_may_replace(path, &error) ||
            !window_save_screenshot(app->window, path, &error)) {
            app_fail(app, error.text);
        }
    }
}

int loop_run(App *app)
{
    FrameCap cap = {0};
    dispatch_settle(app);
    while (!app->quitting) {
        float elapsed_s = start_frame(app);
        take_events(app, elapsed_s);
        update(app, elapsed_s);
        if (app->options->frames > 0 && app->frames_played >= app->options->frames) {
            app_quit(app);
        }
        if (!app->quitting && !window_is_minimised(app->window)) {
            draw(app);
            window_present(app->window);
        }
        SDL_Delay(frame_cap_wait_ms(&cap, uv_hrtime(), window_refresh_hz(app->window)));
    }
    save_screenshot(app);
    return app->exit_status;
}
