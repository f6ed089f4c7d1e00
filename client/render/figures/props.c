/* The figures of objects that stand on the floor. */
#include "client/render/ease.h"
#include "client/render/figures/figure.h"
#include "client/render/icon.h"

#define STRAW COLOR_HEX(0xEAD9B0)
#define DRUM COLOR_HEX(0xE2572F)
#define DRUM_SIDE COLOR_HEX(0x7C2A24)

void figure_dummy(const Figure *figure)
{
    Pose pose = figure->pose;
    pose_disc(pose, 0, 0, 1.14F, FIGURE_INK);
    pose_disc(pose, 0, 0, 1, figure_tint(figure, STRAW));
    paint_ring(pose.canvas, pose.origin, 0.66F * pose.scale, 0.24F * pose.scale, PALETTE_DANGER);
    pose_disc(pose, 0, 0, 0.26F, PALETTE_DANGER);
}

/* A lit marker changes shape as well as colour. */
void figure_marker(const Figure *figure)
{
    Pose pose = pose_make(figure->pose.canvas, figure->pose.origin, 0, 0.24F);
    if ((figure->entity->flags & ENTITY_LIT) != 0) {
        scene_glow(figure->scene, pose.origin, 0.9F, color_fade(PALETTE_DANGER, 0.6F));
        pose_polygon(pose, POINTS({1.5F, 0}, {0, 1.5F}, {-1.5F, 0}, {0, -1.5F}), PALETTE_DANGER);
    } else {
        pose_disc(pose, 0, 0, 1, FIGURE_INK);
        pose_disc(pose, 0, 0, 0.8F, PALETTE_GOLD);
    }
}

void figure_barrel(const Figure *figure)
{
    Pose pose = pose_make(figure->pose.canvas, figure->pose.origin, -90, figure->pose.scale);
    pose_disc(pose, 0, 0, 1.1F, FIGURE_INK);
    pose_disc(pose, 0, 0, 1, DRUM_SIDE);
    pose_disc(pose, 0.14F, 0, 0.84F, figure_tint(figure, DRUM));
    pose_polygon(pose, POINTS({0.76F, 0}, {-0.26F, 0.56F}, {-0.26F, -0.56F}), PALETTE_GOLD);
    pose_path(pose, POINTS({0.38F, 0}, {-0.12F, 0}), 0.14F, FIGURE_INK);
}

void figure_attractor(const Figure *figure)
{
    const int ripples = 3;
    Canvas *canvas = figure->pose.canvas;
    Vec2 centre = figure->pose.origin;
    scene_glow(figure->scene, centre, 2.4F, color_fade(PALETTE_DECOY, 0.5F));
    for (int i = 0; i < ripples; i++) {
        float fallen = fmodf(figure->scene->clock_s * 0.4F + (float)i / (float)ripples, 1);
        paint_ring(canvas, centre, lerpf(1.9F, 0.5F, fallen * fallen), 0.04F,
                   color_fade(PALETTE_DECOY, fallen * 0.7F));
    }
    paint_disc(canvas, centre, 0.5F, FIGURE_INK);
    paint_ring(canvas, centre, 0.5F, 0.08F, PALETTE_TEXT);
}

void figure_treasure(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    Vec2 ground = figure->entity->position;
    float bob = ease_pulse(scene->clock_s + ground.x * 0.3F, 0.6F);
    Vec2 gem = scene_lifted(ground, 0.2F + 0.45F * bob);
    paint_glow(scene->canvas, ground, 2.1F, color_fade(PALETTE_GOLD, 0.36F + 0.12F * bob));
    paint_dashed_ring(scene->canvas, ground, 0.78F, 0.045F, 8, scene->clock_s * 25,
                      color_fade(PALETTE_GOLD, 0.6F));
    icon_draw(scene->canvas, icon_gem, gem, 0.46F, PALETTE_GOLD);
    Pose glint = pose_make(scene->canvas, vec2_add(gem, vec2(0.27F, -0.33F)), 0, 0.32F * bob * bob);
    pose_polygon(glint, POINTS({1, 0}, {0, 0.16F}, {-1, 0}, {0, -0.16F}), PALETTE_WHITE);
    pose_polygon(glint, POINTS({0, 1}, {0.16F, 0}, {0, -1}, {-0.16F, 0}), PALETTE_WHITE);
}
