/* Players are round and bright, where creatures are angular. */
#include "client/render/ease.h"
#include "client/render/figures/figure.h"
#include "client/render/icon.h"
#include "shared/game/weapon_geometry.h"

#define GUNMETAL COLOR_HEX(0xC3CEE8)

enum { SCARF_JOINTS = 4, SWING_BANDS = 5 };

static void draw_downed(const Figure *figure, Color color)
{
    Pose pose = figure->pose;
    pose_disc(pose, 0, 0, 1.1F, FIGURE_INK);
    pose_disc(pose, 0, 0, 0.95F, color_mix(color, PALETTE_NIGHT, 0.55F));
    icon_draw(pose.canvas, icon_cross, pose.origin, 0.26F,
              color_mix(color, PALETTE_WHITE, ease_pulse(figure->scene->clock_s, 1.5F)));
    paint_dashed_ring(pose.canvas, pose.origin, 0.75F, 0.05F, 12, figure->scene->clock_s * 30,
                      color_fade(color, 0.7F));
    if (figure->entity->progress > 0) {
        paint_arc(pose.canvas, pose.origin, 0.75F, 0.16F, -90, 360 * figure->entity->progress,
                  PALETTE_GOOD);
    }
}

/* It streams behind a runner, and flutters at rest. */
static void draw_scarf(const Figure *figure, Color color)
{
    Pose pose = figure->pose;
    Vec2 blown = vec2_add_scaled(vec2_scale(pose.axis, -1.3F), figure->look.trail, -0.14F);
    Vec2 side = vec2_perp(vec2_normalize(blown));
    Vec2 root = vec2_add_scaled(pose.origin, vec2_normalize(blown), 0.25F);
    for (int tail = -1; tail <= 1; tail += 2) {
        Vec2 points[SCARF_JOINTS + 1];
        for (int joint = 0; joint <= SCARF_JOINTS; joint++) {
            float along = (float)joint / SCARF_JOINTS;
            float wave = angle_sin(figure->scene->clock_s * 300 + figure->look.stride_m * 200 -
                                   along * 330 + (float)tail * 50);
            points[joint] =
                vec2_add_scaled(vec2_add_scaled(root, blown, along * (tail < 0 ? 0.8F : 1)), side,
                                along * (0.08F * wave + 0.11F * (float)tail));
        }
        paint_path(pose.canvas, points, SCARF_JOINTS + 1, 0.11F, color_fade(color, 0.8F));
    }
}

static void draw_blasters(const Figure *figure)
{
    const EntityView *body = figure->entity;
    Vec2 forward = vec2_normalize(figure->pose.axis);
    for (int mount = 0; mount < BLASTER_MOUNTS; mount++) {
        Vec2 offset =
            vec2_sub(blaster_mount(body->position, body->facing_deg, mount), body->position);
        float right = vec2_cross(forward, offset) / figure->pose.scale;
        pose_path(figure->pose, POINTS({0.2F, right}, {1.52F, right}), 0.5F, FIGURE_INK);
        pose_path(figure->pose, POINTS({0.2F, right}, {1.42F, right}), 0.28F, GUNMETAL);
    }
}

static void draw_swing(const Figure *figure, Color color)
{
    const Tuning *tuning = figure->scene->view->tuning;
    const EntityView *body = figure->entity;
    float reach_m = tuning->sword_reach;
    float blade_deg = sword_blade_deg(body->facing_deg, body->action_ticks, tuning);
    float start_deg = sword_blade_deg(body->facing_deg, tuning->sword_swing * TICK_HZ, tuning);
    for (int band = 1; band <= SWING_BANDS; band++) {
        float share = (float)band / SWING_BANDS;
        float width_m = reach_m * 0.6F * (1.1F - share);
        paint_arc(figure->pose.canvas, body->position, reach_m - width_m / 2, width_m, blade_deg,
                  (start_deg - blade_deg) * share,
                  color_fade(color_mix(PALETTE_WHITE, color, share), 0.42F));
    }
    pose_polygon(pose_make(figure->pose.canvas, body->position, blade_deg, reach_m),
                 POINTS({1, 0}, {0.85F, 0.045F}, {0.2F, 0.035F}, {0.2F, -0.035F}, {0.85F, -0.045F}),
                 PALETTE_WHITE);
}

static void draw_body(const Figure *figure, Color color)
{
    Pose pose = figure->pose;
    bool sneaks = (figure->entity->flags & ENTITY_SNEAKING) != 0;
    float step = 0.75F * figure_gait(figure, sneaks ? 1.2F : 2.2F);
    Color cloak = figure_tint(figure, color_mix(color, PALETTE_NIGHT, sneaks ? 0.68F : 0.3F));
    Vec2 way = vec2_to_frame(vec2_normalize(figure->look.trail), vec2_normalize(pose.axis));
    for (int foot = -1; foot <= 1 && step != 0; foot += 2) {
        Vec2 at = vec2_add_scaled(vec2_scale(way, step * (float)foot), vec2_perp(way),
                                  0.45F * (float)foot);
        pose_disc(pose, at.x, at.y, 0.42F, FIGURE_INK);
    }
    pose_disc(pose, 0, 0, 1.14F, FIGURE_INK);
    pose_disc(pose, 0, 0, 1, cloak);
    pose_disc(pose, 0.08F, 0, 0.8F,
              figure_tint(figure, color_mix(color, cloak, sneaks ? 0.55F : 0)));
    pose_polygon(pose,
                 POINTS({0.86F, 0}, {0.76F, 0.42F}, {0.45F, 0.76F}, {0.08F, 0.66F}, {0.14F, 0},
                        {0.08F, -0.66F}, {0.45F, -0.76F}, {0.76F, -0.42F}),
                 FIGURE_INK);
    pose_disc(pose, 0.46F, 0.3F, 0.16F, PALETTE_WHITE);
    pose_disc(pose, 0.46F, -0.3F, 0.16F, PALETTE_WHITE);
}

/* A ring for one team and a diamond for the other. */
static void draw_team_mark(const Figure *figure, Color color)
{
    const Pose upright = pose_make(figure->pose.canvas, figure->pose.origin, 0, 0.88F);
    if (figure->entity->team == TEAM_ORANGE) {
        pose_loop(upright, POINTS({1, 0}, {0, 1}, {-1, 0}, {0, -1}), 0.09F, color);
    } else {
        paint_ring(upright.canvas, upright.origin, 0.68F, 0.08F, color);
    }
}

static void draw_cannon(const Figure *figure)
{
    const Pose pose = figure->pose;
    const bool is_twin = figure->entity->variant == SHELL_TWIN;
    for (int side = -1; side <= 1; side += 2) {
        const float aside = is_twin ? 0.55F * (float)side : 0;
        pose_path(pose, POINTS({0, aside}, {2.8F, aside}), 0.85F, FIGURE_INK);
        pose_path(pose, POINTS({0, aside}, {2.7F, aside}), 0.55F, PALETTE_TEXT_DIM);
    }
    if (figure->entity->flags & ENTITY_READY) {
        icon_draw(pose.canvas, icon_check, vec2(pose.origin.x + 1.1F, pose.origin.y + 0.8F), 0.45F,
                  PALETTE_GOOD);
    }
}

void figure_player(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    const EntityView *body = figure->entity;
    Color color = palette_seat(scene->view, body->seat);
    if ((body->flags & ENTITY_DOWNED) != 0) {
        draw_downed(figure, color);
        return;
    }
    if ((body->flags & ENTITY_SNEAKING) == 0) {
        scene_glow(scene, body->position, 1.3F, color_fade(color, 0.35F));
    }
    if (mode_info(scene->view->round.mode)->sides == SIDES_TWO_TEAMS ||
        (body->flags & ENTITY_WARDEN)) {
        draw_team_mark(figure, color);
    }
    draw_scarf(figure, color);
    const ModeInfo *mode = mode_info(scene->view->round.mode);
    if (body->action_ticks > 0) {
        draw_swing(figure, color);
    } else if (mode->in_volleys) {
        draw_cannon(figure);
    } else if (mode->sides != SIDES_THIEVES_AND_WARDENS || (body->flags & ENTITY_WARDEN)) {
        draw_blasters(figure);
    }
    draw_body(figure, color);
    if ((body->flags & ENTITY_CARRYING) != 0) {
        Vec2 sack = pose_at(figure->pose, -1.15F, 0);
        scene_glow(scene, sack, 1.4F, color_fade(PALETTE_GOLD, 0.5F));
        icon_draw(scene->canvas, icon_gem, sack, 0.34F, PALETTE_GOLD);
    }
    if ((body->flags & ENTITY_PROTECTED) != 0) {
        paint_halo(scene->canvas, body->position, 0.45F, 0.8F, color_fade(PALETTE_WHITE, 0),
                   color_fade(PALETTE_WHITE, 0.15F + 0.2F * ease_pulse(scene->clock_s, 3)));
        paint_ring(scene->canvas, body->position, 0.8F, 0.04F, color_fade(PALETTE_WHITE, 0.8F));
    }
}
