/* The figure of each creature. */
#include "client/render/figures/figure.h"

#define UNIFORM COLOR_HEX(0xDB3B50)
#define SQUAD_UNIFORM COLOR_HEX(0xC93A86)
#define STEEL COLOR_HEX(0xD5DAEA)
#define STEEL_DARK COLOR_HEX(0x596280)
#define HIDE COLOR_HEX(0x7F9A52)
#define HIDE_DARK COLOR_HEX(0x51693C)
#define CLUB COLOR_HEX(0xA97B4F)
#define FEATHER COLOR_HEX(0x151228)
#define SHEEN COLOR_HEX(0x9D92DB)

void figure_guard(const Figure *figure)
{
    static const Vec2 shoulders[] = {{0.5F, -0.8F},   {0.62F, 0},   {0.5F, 0.8F},
                                     {0.05F, 1.18F},  {-0.55F, 1},  {-0.85F, 0.4F},
                                     {-0.85F, -0.4F}, {-0.55F, -1}, {0.05F, -1.18F}};
    const EntityView *guard = figure->entity;
    Pose pose = figure->pose;
    Pose torso = pose_make(pose.canvas, pose.origin,
                           guard->facing_deg + 9 * figure_gait(figure, 1.5F), pose.scale);

    pose_path(pose, POINTS({0, 0.62F}, {1.9F, 0.3F}), 0.44F, FIGURE_INK);
    pose_path(pose, POINTS({0, 0.62F}, {1.8F, 0.32F}), 0.22F, STEEL_DARK);
    pose_polygon(pose_resized(torso, 1.16F), shoulders, COUNT_OF(shoulders), FIGURE_INK);
    pose_polygon(
        torso, shoulders, COUNT_OF(shoulders),
        figure_tint(figure, (guard->flags & ENTITY_IN_SQUAD) != 0 ? SQUAD_UNIFORM : UNIFORM));
    Pose head = pose_resized(pose, 0.88F);
    pose_disc(head, 0.05F, 0, 0.7F, FIGURE_INK);
    pose_polygon(head,
                 POINTS({0.95F, 0}, {0.3F, 0.52F}, {-0.2F, 0.52F}, {-0.52F, 0.22F},
                        {-0.52F, -0.22F}, {-0.2F, -0.52F}, {0.3F, -0.52F}),
                 (guard->flags & ENTITY_LEADER) != 0 ? PALETTE_GOLD : STEEL);
    pose_path(head, POINTS({0.1F, 0.46F}, {0.5F, 0}, {0.1F, -0.46F}), 0.2F, FIGURE_INK);
    pose_disc(pose, 0.9F, 0, 0.22F, palette_awareness(guard->state));
}

static void draw_club(const Figure *figure)
{
    const EntityView *troll = figure->entity;
    bool raised = (troll->flags & ENTITY_AIMING) != 0;
    Pose club = pose_make(figure->pose.canvas, pose_at(figure->pose, 0.35F, 0.95F),
                          troll->facing_deg + (raised ? 100 : -15 + 10 * figure_gait(figure, 2)),
                          figure->pose.scale);
    static const Vec2 wood[] = {{1.35F, 0},      {1.2F, 0.24F},  {0.8F, 0.22F}, {-0.1F, 0.07F},
                                {-0.1F, -0.07F}, {0.8F, -0.22F}, {1.2F, -0.24F}};
    pose_loop(club, wood, COUNT_OF(wood), 0.14F, FIGURE_INK);
    pose_polygon(club, wood, COUNT_OF(wood), CLUB);
}

void figure_troll(const Figure *figure)
{
    static const Vec2 back[] = {{0.6F, 0},      {0.5F, 0.75F},   {0.1F, 1.05F},
                                {-0.5F, 0.9F},  {-0.95F, 0.35F}, {-0.95F, -0.35F},
                                {-0.5F, -0.9F}, {0.1F, -1.05F},  {0.5F, -0.75F}};
    Pose pose = figure->pose;
    float sway = 0.18F * figure_gait(figure, 2);
    Color hide = figure_tint(figure, HIDE);
    draw_club(figure);
    for (int hand = -1; hand <= 1; hand += 2) {
        float forward = 0.4F + (hand < 0 ? sway : 0);
        pose_disc(pose, forward, 0.95F * (float)hand, 0.36F, FIGURE_INK);
        pose_disc(pose, forward, 0.95F * (float)hand, 0.28F, hide);
    }
    pose_polygon(pose_resized(pose, 1.09F), back, COUNT_OF(back), FIGURE_INK);
    pose_polygon(pose, back, COUNT_OF(back), figure_tint(figure, HIDE_DARK));
    for (int spine = -1; spine <= 1; spine++) {
        float right = 0.45F * (float)spine;
        float tip = spine == 0 ? -0.85F : -0.68F;
        pose_polygon(
            pose,
            POINTS({tip, right * 1.2F}, {tip + 0.45F, right + 0.15F}, {tip + 0.45F, right - 0.15F}),
            hide);
    }
    pose_disc(pose, 0.42F, 0, 0.54F, FIGURE_INK);
    pose_disc(pose, 0.42F, 0, 0.47F, hide);
    for (int cheek = -1; cheek <= 1; cheek += 2) {
        float side = (float)cheek;
        pose_polygon(pose,
                     POINTS({1.2F, 0.3F * side}, {0.72F, 0.38F * side}, {0.82F, 0.18F * side}),
                     PALETTE_TEXT);
        pose_path(pose, POINTS({0.5F, 0.32F * side}, {0.66F, 0.07F * side}), 0.13F, FIGURE_INK);
    }
}

void figure_crow(const Figure *figure)
{
    const float flying_speed = 2;
    Pose pose = pose_resized(figure->pose, 0.3F / figure->pose.scale);
    float spread = clampf(vec2_length(figure->look.trail) / flying_speed - 0.4F, 0, 1);
    float span = lerpf(0.55F, 1.25F + 0.55F * figure_gait(figure, 1.4F), spread);
    float sweep = lerpf(-0.55F, -0.2F, spread);
    const Vec2 bird[] = {{0, 0},         {0.85F, 0.2F},  {0.4F, 0.36F},  {sweep, span},
                         {-0.5F, 0.22F}, {-1.3F, 0.3F},  {-1.3F, -0.3F}, {-0.5F, -0.22F},
                         {sweep, -span}, {0.4F, -0.36F}, {0.85F, -0.2F}, {0.85F, 0.19F}};
    pose_polygon(pose, POINTS({1.4F, 0}, {0.8F, 0.2F}, {0.8F, -0.2F}), PALETTE_WARNING);
    pose_polygon(pose, bird, COUNT_OF(bird), figure_tint(figure, FEATHER));
    pose_loop(pose, bird + 1, COUNT_OF(bird) - 2, 0.12F, SHEEN);
}

void figure_turret(const Figure *figure)
{
    static const Vec2 base[] = {{1, 0.42F},   {0.42F, 1},   {-0.42F, 1}, {-1, 0.42F},
                                {-1, -0.42F}, {-0.42F, -1}, {0.42F, -1}, {1, -0.42F}};
    Pose pose = figure->pose;
    Pose mount = pose_make(pose.canvas, pose.origin, 0, pose.scale);
    pose_polygon(pose_resized(mount, 1.14F), base, COUNT_OF(base), FIGURE_INK);
    pose_polygon(mount, base, COUNT_OF(base), figure_tint(figure, UNIFORM));
    pose_path(pose, POINTS({0, 0}, {1.9F, 0}), 0.56F, FIGURE_INK);
    pose_path(pose, POINTS({0, 0}, {1.8F, 0}), 0.32F, STEEL);
    pose_disc(pose, 0, 0, 0.76F, FIGURE_INK);
    pose_disc(pose, 0, 0, 0.64F, STEEL_DARK);
    pose_disc(pose, 0.1F, 0, 0.32F, palette_awareness(figure->entity->state));
}
