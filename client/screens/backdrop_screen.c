/* Behind the menus: a real heist, played by bots. */
#include "client/app/demo.h"
#include "client/render/world_renderer.h"
#include "client/screens/screens.h"
#include "client/ui/veil.h"

#define FADE_IN_S 0.8F

typedef struct {
    Demo *demo;
    WorldRenderer *stage;
    Camera camera;
    const View *view;
    float shown_s;
} Backdrop;

static void start(App *app, Backdrop *backdrop)
{
    app_start_audio(app);
    backdrop->demo = demo_create(app->now_ns);
    backdrop->stage = world_renderer_create();
    backdrop->camera = camera_make();
    backdrop->camera.shakes = false;
}

static void update(App *app, void *state, float elapsed_s)
{
    Backdrop *backdrop = state;
    if (backdrop->demo == NULL) {
        /* A join from the command line goes straight to play, and needs no backdrop. */
        if (app_shows(app, &joining_screen)) {
            return;
        }
        start(app, backdrop);
    }
    /* The camera looks left of its player, who then shows clear of the main menu. */
    const Vec2 lead = {-1, 0};
    const View *view = demo_advance(backdrop->demo, elapsed_s);
    camera_update(&backdrop->camera, view, canvas_size(app->canvas), elapsed_s);
    camera_follow(&backdrop->camera, view, 0, lead, elapsed_s);
    world_renderer_update(backdrop->stage, view, elapsed_s);
    backdrop->view = view;
    backdrop->shown_s += elapsed_s;
}

static void draw(App *app, void *state)
{
    Backdrop *backdrop = state;
    if (backdrop->view == NULL) {
        return;
    }
    StageOptions options = {(Quality)app->settings.quality, .aim.throwing = WEAPON_NONE};
    world_renderer_draw(backdrop->stage, app->canvas, backdrop->view, &backdrop->camera, options);
    if (backdrop->shown_s < FADE_IN_S) {
        veil_draw(app->canvas, 1 - backdrop->shown_s / FADE_IN_S);
    }
}

static void release(App *app, void *state)
{
    (void)app;
    Backdrop *backdrop = state;
    if (backdrop->demo != NULL) {
        world_renderer_destroy(backdrop->stage);
        demo_destroy(backdrop->demo);
    }
}

const ScreenKind backdrop_screen = {
    .name = "backdrop",
    .state_size = sizeof(Backdrop),
    .is_scene = true,
    .update = update,
    .draw = draw,
    .release = release,
};
