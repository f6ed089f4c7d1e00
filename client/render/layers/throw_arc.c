/* The preview of a throw, and where it lands. */
#include "client/render/layers/layers.h"
#include "client/render/trajectory.h"
#include "client/render/weapon_look.h"
#include "shared/game/weapon_geometry.h"

enum { TICKS_BETWEEN_DOTS = 4 };

/* The dots run along the arc, over the line that their shadows take. */
static void draw_flight(const RenderContext *scene, const Trajectory *trajectory, Color color)
{
    Vec2 ground[TRAJECTORY_POINTS_MAX / TICKS_BETWEEN_DOTS + 1];
    int ground_count = 0;
    for (int tick = 0; tick < trajectory->contact; tick += TICKS_BETWEEN_DOTS) {
        ground[ground_count++] = vec3_flat(trajectory->points[tick]);
    }
    ground[ground_count++] = vec3_flat(trajectory->points[trajectory->contact]);
    paint_path(scene->canvas, ground, ground_count, 0.05F, color_fade(color, 0.35F));

    float run = fmodf(scene->clock_s * 8, TICKS_BETWEEN_DOTS);
    for (int tick = TICKS_BETWEEN_DOTS + (int)run; tick + 1 < trajectory->count;
         tick += TICKS_BETWEEN_DOTS) {
        Vec3 from = trajectory->points[tick];
        Vec3 point =
            vec3_add_scaled(from, vec3_sub(trajectory->points[tick + 1], from), run - floorf(run));
        bool bounced = tick >= trajectory->contact;
        paint_disc(scene->canvas, scene_lifted(vec3_flat(point), (float)point.z),
                   bounced ? 0.05F : 0.075F + 0.007F * (float)point.z,
                   color_fade(color, bounced ? 0.55F : 1));
    }
}

static void draw_landing(const RenderContext *scene, const Trajectory *trajectory, Color color)
{
    const Tuning *tuning = scene->view->tuning;
    Vec2 contact = vec3_flat(trajectory->points[trajectory->contact]);
    float turn_deg = scene->clock_s * 12;
    paint_ring(scene->canvas, contact, 0.3F, 0.06F, color);
    if (weapon_info(scene->aim.throwing)->bot_use == BOT_USE_EXPLOSIVE) {
        Vec2 blast = vec3_flat(trajectory->points[trajectory->count - 1]);
        paint_disc(scene->canvas, blast,
                   tunable_value(weapon_info(scene->aim.throwing)->effect_m, tuning),
                   color_fade(color, 0.1F));
        paint_dashed_ring(scene->canvas, blast,
                          tunable_value(weapon_info(scene->aim.throwing)->effect_m, tuning), 0.07F,
                          24, turn_deg, color);
    } else if (weapon_info(scene->aim.throwing)->bot_use == BOT_USE_LURE) {
        paint_dashed_ring(scene->canvas, contact,
                          tunable_value(weapon_info(scene->aim.throwing)->effect_m, tuning), 0.05F,
                          60, turn_deg / 3, color_fade(color, 0.6F));
    }
}

void throw_arc_draw(const RenderContext *scene)
{
    const View *view = scene->view;
    WeaponId weapon = scene->aim.throwing;
    if (!scene->aim.active || weapon == WEAPON_NONE || scene->body == NULL ||
        (scene->body->flags & ENTITY_DOWNED) != 0) {
        return;
    }
    Trajectory trajectory;
    trajectory_trace(&trajectory, view, weapon, scene->body->position, scene->aim.input);
    bool in_hand = weapon_stock(weapon, view->own.pawn.weapons[weapon], view->tuning) >= 1;
    Color color = in_hand ? weapon_look(weapon).color : color_fade(PALETTE_TEXT_DIM, 0.5F);
    draw_landing(scene, &trajectory, color);
    draw_flight(scene, &trajectory, color);
}
