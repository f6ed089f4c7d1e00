#include "client/render/figures/figure.h"

#define REACH_M 3.0F /* No body, with its glow and its name, reaches further. */

typedef struct {
    void (*draw)(const Figure *figure);
    FigureLayer layer;
    bool casts_shadow;
} FigureRow;

/* Crates are part of the terrain, and are drawn with it. */
static void figure_none(const Figure *figure)
{
    (void)figure;
}

static void figure_plain(const Figure *figure)
{
    pose_disc(figure->pose, 0, 0, 1.1F, FIGURE_INK);
    pose_disc(figure->pose, 0, 0, 0.95F, figure_tint(figure, PALETTE_TEXT_DIM));
    pose_path(figure->pose, POINTS({0.2F, 0}, {1, 0}), 0.25F, FIGURE_INK);
}

static FigureRow row_of(EntityKind kind)
{
    static const FigureRow rows[KIND_COUNT] = {
        [KIND_PLAYER] = {figure_player, FIGURE_BODY, true},
        [KIND_DUMMY] = {figure_dummy, FIGURE_BODY, true},
        [KIND_MARKER] = {figure_marker, FIGURE_BODY, false},
        [KIND_GUARD] = {figure_guard, FIGURE_BODY, true},
        [KIND_TROLL] = {figure_troll, FIGURE_BODY, true},
        [KIND_CROW] = {figure_crow, FIGURE_AIRBORNE, true},
        [KIND_TURRET] = {figure_turret, FIGURE_BODY, true},
        [KIND_BOLT] = {figure_bolt, FIGURE_AIRBORNE, false},
        [KIND_GRENADE] = {figure_grenade, FIGURE_AIRBORNE, true},
        [KIND_BALL] = {figure_ball, FIGURE_AIRBORNE, true},
        [KIND_CRATE] = {figure_none, FIGURE_BODY, false},
        [KIND_BARREL] = {figure_barrel, FIGURE_BODY, true},
        [KIND_ATTRACTOR] = {figure_attractor, FIGURE_BODY, false},
        [KIND_TREASURE] = {figure_treasure, FIGURE_BODY, false},
        [KIND_LANDING] = {figure_landing, FIGURE_SIGNAL, false},
        [KIND_PING] = {figure_ping, FIGURE_SIGNAL, false},
    };
    bool known = (unsigned)kind < KIND_COUNT && rows[kind].draw != NULL;
    return known ? rows[kind] : (FigureRow){figure_plain, FIGURE_BODY, true};
}

/* That of a thing in flight lies straight under it, and spreads with its height. */
static void draw_shadow(const Figure *figure)
{
    const Sighting *sighting = figure->sighting;
    float radius_m = figure->pose.scale;
    float height_m = clampf(sighting->z, 0, 12);
    Vec2 fall = vec2_scale(vec2(0.25F, 0.4F), height_m > 0 ? 0 : radius_m);
    Color dark = color_fade(PALETTE_BLACK, 0.42F);
    paint_disc(figure->scene->canvas, vec2_add(sighting->position, fall),
               maxf(radius_m * 1.12F, 0.2F) + height_m * 0.015F, dark);
}

static void draw_figure(const Scene *scene, const Sighting *sighting, FigureLayer layer)
{
    FigureRow row = row_of(sighting->kind);
    bool shadow = layer == FIGURE_SHADOW && row.casts_shadow;
    if (layer != row.layer && layer != FIGURE_SIGNAL && !shadow) {
        return;
    }
    float reach_m = REACH_M + sighting->size.x + (layer == FIGURE_SIGNAL ? sighting->range_m : 0);
    Actor actor = cast_actor(scene->cast, sighting->id);
    if (actor.presence == 0 || !scene_shows(scene, sighting->position, reach_m)) {
        return;
    }
    Figure figure = {scene, sighting, actor,
                     pose_make(scene->canvas, scene_lifted(sighting->position, sighting->z),
                               sighting->facing_deg, kind_radius_m(sighting->kind))};
    canvas_set_opacity(scene->canvas, actor.presence);
    if (shadow) {
        draw_shadow(&figure);
    } else if (layer == row.layer) {
        row.draw(&figure);
    } else {
        figure_tags(&figure);
    }
    canvas_set_opacity(scene->canvas, 1);
}

void figures_draw(const Scene *scene, FigureLayer layer)
{
    for (int i = 0; i < scene->view->sighting_count; i++) {
        if (&scene->view->sightings[i] != scene->body) {
            draw_figure(scene, &scene->view->sightings[i], layer);
        }
    }
    if (scene->body != NULL) {
        draw_figure(scene, scene->body, layer);
    }
}

Color figure_tint(const Figure *figure, Color color)
{
    return color_mix(color, PALETTE_WHITE, figure->actor.flash);
}

float figure_gait(const Figure *figure, float stride_m)
{
    return angle_sin(figure->actor.stride_m * 360 / stride_m) *
           minf(vec2_length(figure->actor.trail), 1);
}
