#include "client/render/figures/figure.h"

#define REACH_M 3.0F /* No body, with its glow and its name, reaches further. */

/* Crates are part of the terrain, and are drawn with it. */
void figure_crate(const Figure *figure)
{
    (void)figure;
}

void figure_plain(const Figure *figure)
{
    pose_disc(figure->pose, 0, 0, 1.1F, FIGURE_INK);
    pose_disc(figure->pose, 0, 0, 0.95F, figure_tint(figure, PALETTE_TEXT_DIM));
    pose_path(figure->pose, POINTS({0.2F, 0}, {1, 0}), 0.25F, FIGURE_INK);
}

#define FIGURE_OF(NAME, name, ...) figure_##name,
static void (*const figures[KIND_COUNT])(const Figure *) = {figure_plain, KIND_TABLE(FIGURE_OF)};

static FigureLayer layer_of(EntityKind kind)
{
    if (kind_is_sign(kind)) {
        return FIGURE_SIGNAL;
    }
    return kind_flies(kind) || kind_has(kind, TRAIT_TIMID) ? FIGURE_AIRBORNE : FIGURE_BODY;
}

static bool casts_shadow(EntityKind kind)
{
    return kind_has(kind, TRAIT_HURTABLE | TRAIT_FLIES) &&
           !kind_has(kind, TRAIT_BULLET | TRAIT_BOX | TRAIT_SHINES);
}

/* That of a thing in flight lies straight under it, and spreads with its height. */
static void draw_shadow(const Figure *figure)
{
    const EntityView *entity = figure->entity;
    float radius_m = figure->pose.scale;
    float height_m = clampf(entity->z, 0, 12);
    Vec2 fall = vec2_scale(vec2(0.25F, 0.4F), height_m > 0 ? 0 : radius_m);
    Color dark = color_fade(PALETTE_BLACK, 0.42F);
    paint_disc(figure->scene->canvas, vec2_add(entity->position, fall),
               maxf(radius_m * 1.12F, 0.2F) + height_m * 0.015F, dark);
}

static void draw_figure(const RenderContext *scene, const EntityView *entity, FigureLayer layer)
{
    EntityKind kind = (unsigned)entity->kind < KIND_COUNT ? entity->kind : KIND_NONE;
    bool own_layer = layer == layer_of(kind);
    bool shadow = layer == FIGURE_SHADOW && casts_shadow(kind);
    if (!own_layer && layer != FIGURE_SIGNAL && !shadow) {
        return;
    }
    float reach_m = REACH_M + entity->size.x + (layer == FIGURE_SIGNAL ? entity->range_m : 0);
    EntityRenderState actor = render_state_of(scene->states, entity->id);
    if (actor.presence == 0 || !scene_shows(scene, entity->position, reach_m)) {
        return;
    }
    Figure figure = {scene, entity, actor,
                     pose_make(scene->canvas, scene_lifted(entity->position, entity->z),
                               entity->facing_deg, kind_radius_m(entity->kind))};
    canvas_set_opacity(scene->canvas, actor.presence);
    if (shadow) {
        draw_shadow(&figure);
    } else if (own_layer) {
        figures[kind](&figure);
    } else {
        figure_tags(&figure);
    }
    canvas_set_opacity(scene->canvas, 1);
}

void figures_draw(const RenderContext *scene, FigureLayer layer)
{
    /* What stands still goes under what walks. */
    for (int walks = 0; walks <= 1; walks++) {
        for (int i = 0; i < scene->view->entity_count; i++) {
            const EntityView *entity = &scene->view->entities[i];
            if (entity != scene->body && kind_has(entity->kind, TRAIT_WALKS) == walks) {
                draw_figure(scene, entity, layer);
            }
        }
    }
    if (scene->body != NULL) {
        draw_figure(scene, scene->body, layer);
    }
}

Color figure_tint(const Figure *figure, Color color)
{
    return color_mix(color, PALETTE_WHITE, figure->look.flash);
}

float figure_gait(const Figure *figure, float stride_m)
{
    return angle_sin(figure->look.stride_m * 360 / stride_m) *
           minf(vec2_length(figure->look.trail), 1);
}
