/* The figures of what is built into a map and can be worked or broken. */
#include "client/render/ease.h"
#include "client/render/figures/figure.h"

#define OAK COLOR_HEX(0xB07A48)
#define STEEL COLOR_HEX(0x9AA7C4)
#define STEEL_DARK COLOR_HEX(0x3C4660)

/* Its box in metres, with x along its longer side. */
static Pose lengthwise(const Figure *figure, Vec2 *half)
{
    const EntityView *thing = figure->entity;
    const TileGrid *tiles = &figure->scene->view->map->tiles;
    const bool is_square = thing->size.x == thing->size.y;
    const Vec2 beside = vec2_mount(thing->position, thing->facing_deg, vec2(thing->size.x, 0));
    const bool is_upright =
        is_square ? tile_grid_under(tiles, beside) == TILE_FLOOR : thing->size.y > thing->size.x;
    *half = vec2_scale(is_upright ? vec2(thing->size.y, thing->size.x) : thing->size, 0.5F);
    return pose_make(figure->pose.canvas, thing->position,
                     thing->facing_deg + (is_upright ? 90.0F : 0), 1);
}

static void fill_box(Pose pose, float from_x, float to_x, float half_y, Color color)
{
    pose_polygon(pose, POINTS({from_x, -half_y}, {to_x, -half_y}, {to_x, half_y}, {from_x, half_y}),
                 color);
}

/* Each lock has a shape as well as a colour. */
static void draw_lock(Canvas *canvas, Vec2 at, float radius, unsigned lock)
{
    const Pose pose = pose_make(canvas, at, -90, radius);
    pose_disc(pose, 0, 0, 1.3F, FIGURE_INK);
    if (lock == LOCK_RED) {
        pose_disc(pose, 0, 0, 0.85F, palette_lock(lock));
    } else if (lock == LOCK_GREEN) {
        pose_polygon(pose, POINTS({1.05F, 0}, {-0.6F, 0.9F}, {-0.6F, -0.9F}), palette_lock(lock));
    } else if (lock == LOCK_BLUE) {
        fill_box(pose, -0.7F, 0.7F, 0.7F, palette_lock(lock));
    } else {
        pose_path(pose, POINTS({0.9F, 0.3F}, {0, -0.4F}, {0, 0.4F}, {-0.9F, -0.3F}), 0.3F,
                  PALETTE_WARNING);
    }
}

/* Two leaves, which slide into the frame. */
void figure_door(const Figure *figure)
{
    const EntityView *door = figure->entity;
    Vec2 half;
    const Pose pose = lengthwise(figure, &half);
    const Color color = door->variant == LOCK_NONE ? OAK : STEEL;
    const float ajar =
        door->action_ticks > 0 ? 0.3F * (1 - minf(door->action_ticks / 30, 1)) + 0.05F : 0;
    const float gap = half.x * (door->flags & ENTITY_OPEN ? 0.88F : ajar);
    fill_box(
        pose, -half.x, half.x, half.y,
        color_fade(color_mix(color, FIGURE_INK, 0.65F), door->flags & ENTITY_OPEN ? 0.35F : 1));
    for (int side = -1; side <= 1; side += 2) {
        fill_box(pose, (float)side * gap, (float)side * half.x, 0.3F, FIGURE_INK);
        fill_box(pose, (float)side * (gap + 0.03F), (float)side * half.x, 0.23F,
                 figure_tint(figure, color));
        if (!(door->flags & ENTITY_OPEN)) {
            pose_disc(pose, (float)side * (gap + 0.15F), 0, 0.06F, PALETTE_GOLD);
        }
    }
    if ((door->flags & (ENTITY_LOCKED | ENTITY_OPEN)) == ENTITY_LOCKED) {
        draw_lock(pose.canvas, pose.origin, 0.26F, door->variant);
    }
}

void figure_key(const Figure *figure)
{
    const EntityView *key = figure->entity;
    const Color color = palette_lock(key->variant);
    const Vec2 at = scene_lifted(key->position, 0.4F * ease_pulse(figure->scene->clock_s, 0.7F));
    const Pose pose = pose_make(figure->pose.canvas, at, 35, 0.5F);
    paint_glow(pose.canvas, key->position, 1.7F, color_fade(color, 0.4F));
    pose_path(pose, POINTS({-0.3F, 0}, {1, 0}, {1, 0.5F}), 0.42F, FIGURE_INK);
    pose_path(pose, POINTS({-0.3F, 0}, {1, 0}, {1, 0.45F}), 0.22F, color);
    pose_path(pose, POINTS({0.55F, 0}, {0.55F, 0.4F}), 0.2F, color);
    draw_lock(pose.canvas, pose_at(pose, -0.6F, 0), 0.24F, key->variant);
}

void figure_switch(const Figure *figure)
{
    const bool is_thrown = (figure->entity->flags & ENTITY_OFF) != 0;
    const Pose pose = pose_make(figure->pose.canvas, figure->pose.origin, -90, 0.36F);
    const float tip = is_thrown ? -0.8F : 0.8F;
    scene_glow(figure->scene, pose.origin, 1.2F, color_fade(PALETTE_WARNING, is_thrown ? 0 : 0.4F));
    fill_box(pose, -1.15F, 1.15F, 0.9F, FIGURE_INK);
    fill_box(pose, -1, 1, 0.75F, STEEL_DARK);
    pose_path(pose, POINTS({0, 0}, {tip, 0}), 0.3F, STEEL);
    pose_disc(pose, tip, 0, 0.42F, is_thrown ? PALETTE_GOOD : PALETTE_WARNING);
}

void figure_safe(const Figure *figure)
{
    const EntityView *safe = figure->entity;
    const bool is_open = (safe->flags & ENTITY_OPEN) != 0;
    Vec2 half;
    const Pose pose = lengthwise(figure, &half);
    paint_glow(pose.canvas, pose.origin, 2, color_fade(PALETTE_GOLD, is_open ? 0 : 0.3F));
    fill_box(pose, -half.x, half.x, half.y, FIGURE_INK);
    fill_box(pose, 0.06F - half.x, half.x - 0.06F, half.y - 0.06F, STEEL);
    fill_box(pose, 0.15F - half.x, half.x - 0.15F, half.y - 0.15F,
             is_open ? FIGURE_INK : STEEL_DARK);
    if (!is_open) {
        paint_ring(pose.canvas, pose.origin, 0.2F, 0.07F, PALETTE_GOLD);
        paint_line(pose.canvas, pose.origin,
                   vec2_add(pose.origin, vec2_from_angle(0.2F, 1440 * safe->progress)), 0.06F,
                   PALETTE_GOLD);
        paint_arc(pose.canvas, pose.origin, 0.9F, 0.12F, -90, 360 * safe->progress, PALETTE_GOLD);
    }
}

void figure_lamp(const Figure *figure)
{
    const Pose pose = figure->pose;
    const bool is_on = !(figure->entity->flags & ENTITY_OFF);
    const Color light = figure->scene->look.lamp;
    scene_glow(figure->scene, pose.origin, 1.4F, color_fade(light, is_on ? 0.8F : 0));
    pose_disc(pose, 0, 0, 1.25F, FIGURE_INK);
    paint_ring(pose.canvas, pose.origin, pose.scale, 0.06F, STEEL);
    if (figure->entity->health > 0) {
        pose_disc(pose, 0, 0, 0.7F, is_on ? PALETTE_WHITE : STEEL_DARK);
    } else {
        pose_path(pose, POINTS({-0.8F, -0.6F}, {0.1F, 0}, {-0.2F, 0.3F}, {0.7F, 0.8F}), 0.2F,
                  STEEL);
    }
}

void figure_camera(const Figure *figure)
{
    const EntityView *camera = figure->entity;
    const Pose pose = figure->pose;
    fill_box(pose, -1.3F, 1.7F, 1, FIGURE_INK);
    fill_box(pose, -1.1F, 0.9F, 0.78F,
             figure_tint(figure, camera->health > 0 ? PALETTE_TEXT : STEEL_DARK));
    pose_polygon(pose, POINTS({0.9F, -0.4F}, {1.55F, -0.8F}, {1.55F, 0.8F}, {0.9F, 0.4F}), STEEL);
    pose_disc(pose, -0.3F, 0, 0.4F, camera->flags & ENTITY_OFF ? FIGURE_INK : PALETTE_DANGER);
}

/* Its light is drawn with the lamps'. */
void figure_flash(const Figure *figure)
{
    (void)figure;
}

void figure_cell(const Figure *figure)
{
    const Pose pose = pose_make(figure->pose.canvas, figure->pose.origin, 0, figure->pose.scale);
    fill_box(pose, -1, 1, 1, color_fade(FIGURE_INK, 0.45F));
    for (int bar = -2; bar <= 2; bar++) {
        pose_path(pose, POINTS({0.4F * (float)bar, -1}, {0.4F * (float)bar, 1}), 0.06F,
                  color_fade(STEEL, 0.6F));
    }
    pose_loop(pose, POINTS({-1, -1}, {1, -1}, {1, 1}, {-1, 1}), 0.12F, STEEL);
}

void figure_rampart(const Figure *figure)
{
    const Color stone = color_mix(figure->scene->look.wall, PALETTE_TEXT, 0.25F);
    const Color joint = color_fade(FIGURE_INK, 0.5F);
    const EntityView *block = figure->entity;
    const Pose pose = pose_make(figure->pose.canvas, block->position, block->facing_deg, 1);
    const Vec2 half = vec2_scale(block->size, 0.5F);
    fill_box(pose, -half.x, half.x, half.y, color_mix(stone, FIGURE_INK, 0.6F));
    fill_box(pose, 0.06F - half.x, half.x - 0.06F, half.y - 0.08F, figure_tint(figure, stone));
    pose_path(pose, POINTS({-half.x, 0}, {half.x, 0}), 0.05F, joint);
    pose_path(pose, POINTS({-0.15F, -half.y}, {-0.15F, 0}, {0.2F, 0}, {0.2F, half.y}), 0.05F,
              joint);
    if (block->health < figure->look.most_health) {
        pose_path(pose, POINTS({-0.4F, -0.4F}, {0, -0.1F}, {-0.1F, 0.15F}, {0.4F, 0.4F}), 0.12F,
                  FIGURE_INK);
    }
}
