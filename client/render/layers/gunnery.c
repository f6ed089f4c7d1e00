#include "client/render/layers/gunnery.h"

#include "shared/game/cannon.h"
#include "shared/physics/ballistics.h"

enum { TRAIL_EVERY_TICKS = 4, PREVIEW_DOTS = 8 };

#define PREVIEW_SHARE 0.2

void trail_follow(Trail *trail, const View *view)
{
    trail->count = trail->round_number == view->round.number ? trail->count : 0;
    trail->round_number = view->round.number;
    if (view->tick - trail->tick < TRAIL_EVERY_TICKS) {
        return;
    }
    trail->tick = view->tick;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *shell = &view->entities[i];
        if (shell->kind == KIND_SHELL && shell->seat == view->seat) {
            trail->count = trail->volley == view->round.stage ? trail->count : 0;
            trail->volley = view->round.stage;
            if (trail->count < TRAIL_POINTS_MAX) {
                trail->points[trail->count++] = vec3_lift(shell->position, shell->z);
            }
        }
    }
}

static void draw_trail(const Trail *trail, const RenderContext *scene, Color color)
{
    for (int i = 0; i < trail->count; i++) {
        const Vec2 ground = vec3_flat(trail->points[i]);
        paint_disc(scene->canvas, ground, scene->unit_m, color_fade(PALETTE_NIGHT, 0.5F));
        paint_disc(scene->canvas, scene_lifted(ground, (float)trail->points[i].z),
                   1.8F * scene->unit_m, color_fade(color, 0.6F));
    }
    if (trail->count > 0) {
        paint_dashed_ring(scene->canvas, vec3_flat(trail->points[trail->count - 1]), 0.9F,
                          2 * scene->unit_m, 6, 0, color);
    }
}

static void draw_preview(const RenderContext *scene, Color color)
{
    const Tuning *tuning = scene->view->tuning;
    const ShellType type = (ShellType)(scene->body->variant % SHELL_COUNT);
    for (int barrel = 0; barrel < shell_info(type)->barrels; barrel++) {
        const Flight shot =
            cannon_flight(scene->body->position, scene->aim.input, type, barrel, tuning);
        const double flight_s =
            ballistics_landing_time(shot.position.z, shot.velocity.z, tuning->world_gravity);
        Vec2 ground = scene->body->position;
        for (int dot = 1; dot <= PREVIEW_DOTS; dot++) {
            const Vec3 at = ballistics_position(shot.position, shot.velocity,
                                                vec3(0, 0, -tuning->world_gravity),
                                                flight_s * PREVIEW_SHARE * dot / PREVIEW_DOTS);
            ground = vec3_flat(at);
            paint_disc(scene->canvas, scene_lifted(ground, (float)at.z), 2.6F * scene->unit_m,
                       color);
        }
        paint_line(scene->canvas, scene->body->position, ground, 1.5F * scene->unit_m,
                   color_fade(color, 0.6F));
    }
}

void gunnery_draw(const Trail *trail, const RenderContext *scene)
{
    const View *view = scene->view;
    if (!mode_info(view->round.mode)->in_volleys || view->round.phase != PHASE_PLAY) {
        return;
    }
    const Color color = palette_seat(view, view->seat);
    if (view->round.field_m > 0) {
        const Vec2 middle =
            vec2((float)view->map->tiles.width / 2, (float)view->map->tiles.height / 2);
        paint_halo(scene->canvas, middle, view->round.field_m, view->round.field_m + 6,
                   color_fade(PALETTE_DANGER, 0.35F), color_fade(PALETTE_DANGER, 0));
        paint_dashed_ring(scene->canvas, middle, view->round.field_m, 0.2F, 48, 0, PALETTE_DANGER);
    }
    draw_trail(trail, scene, color);
    if (scene->aim.active && scene->body != NULL && view->round.stage_end_tick != 0) {
        draw_preview(scene, color);
    }
}
