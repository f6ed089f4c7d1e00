/* What is written round a living figure. */
#include "client/canvas/label.h"
#include "client/render/ease.h"
#include "client/render/figures/figure.h"
#include "client/render/icon.h"

#define BADGE_RADIUS_M 0.36F
#define NAME_HEIGHT 13.0F
#define NAME_USUAL_WIDTH 48.0F
#define OWN_FIGURE_M 0.55F
#define POP_S 0.25F

static void draw_health(const Figure *figure, float full, Color color)
{
    const EntityView *body = figure->entity;
    float share = (float)body->health / maxf(full, 1);
    if (share <= 0 || share >= 1) {
        return;
    }
    Vec2 centre = vec2(body->position.x, body->position.y + figure->pose.scale + 0.34F);
    Rect bar = rect_around(centre, 0.95F, 0.1F);
    paint_rect(figure->pose.canvas, rect_inset(bar, -0.035F), color_fade(FIGURE_INK, 0.85F));
    bar.width *= share;
    paint_rect(figure->pose.canvas, bar, color);
}

/* How many players stand just below (1) or above (-1) this one, so that a huddle's names stack. */
static int neighbours_toward(const RenderContext *scene, const EntityView *body, float side)
{
    int count = 0;
    for (int i = 0; i < scene->view->entity_count; i++) {
        const EntityView *other = &scene->view->entities[i];
        if (other->kind != KIND_PLAYER || other == scene->body) {
            continue;
        }
        Vec2 offset = vec2_scale(vec2_sub(other->position, body->position), side / scene->unit_m);
        count += (offset.y > 0 || (offset.y == 0 && other < body)) && offset.y < NAME_HEIGHT &&
                 fabsf(offset.x) < NAME_USUAL_WIDTH &&
                 render_state_of(scene->states, other->id).presence > 0;
    }
    return count;
}

/* Over the player's head, or beside them if it would hide the viewer from themselves. */
static Vec2 name_place(const RenderContext *scene, const EntityView *body, float width_m)
{
    float line_m = NAME_HEIGHT * scene->unit_m;
    float rise_m = 0.7F + line_m * (0.6F + (float)neighbours_toward(scene, body, 1));
    Vec2 over = vec2(body->position.x, body->position.y - rise_m);
    Rect cover = rect_inset(rect_around(over, width_m, line_m), -OWN_FIGURE_M);
    if (scene->body == NULL || !rect_contains(cover, scene->body->position)) {
        return over;
    }
    float aside_m = copysignf(0.75F + width_m / 2, body->position.x - scene->body->position.x);
    float drop_m = line_m * (float)neighbours_toward(scene, body, -1);
    return vec2_add(body->position, vec2(aside_m, drop_m));
}

static void tag_player(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    const EntityView *body = figure->entity;
    const PlayerInfo *standing = view_player_info(scene->view, body->seat);
    Color color = palette_seat(scene->view, body->seat);
    draw_health(figure, view_full_health(scene->view, body), color);
    if (standing != NULL && standing->ready && scene->view->round.phase == PHASE_LOBBY) {
        const Vec2 badge = vec2_add(body->position, vec2(0.62F, 0.5F));
        paint_disc(scene->canvas, badge, 0.3F, FIGURE_INK);
        icon_draw(scene->canvas, icon_check, badge, 0.22F, PALETTE_GOOD);
    }
    if (body == scene->body) {
        pose_path(figure->pose, POINTS({2.3F, -0.42F}, {2.7F, 0}, {2.3F, 0.42F}), 0.16F,
                  color_fade(PALETTE_WHITE, 0.85F));
    } else if (standing != NULL) {
        LabelStyle style = {12 * scene->unit_m, color_mix(color, PALETTE_WHITE, 0.35F),
                            ALIGN_CENTRE,       .bold = true,
                            .shadow = true,     .max_width = 130 * scene->unit_m};
        float width_m = label_width(scene->canvas, style, standing->name);
        label_draw(scene->canvas, name_place(scene, body, width_m), style, standing->name);
    }
}

/* A "?" in a ring that fills, and then a "!" on a diamond. */
static void draw_badge(const Figure *figure, Color color)
{
    const EntityView *creature = figure->entity;
    Canvas *canvas = figure->pose.canvas;
    Vec2 centre = vec2(creature->position.x, creature->position.y - figure->pose.scale - 0.72F);
    float radius_m = BADGE_RADIUS_M * (1.6F - 0.6F * ease_out(figure->look.state_s / POP_S));
    LabelStyle style = {0.5F, color, ALIGN_CENTRE, .bold = true};
    if (figure->scene->body != NULL) {
        /* It must not hide the viewer from themselves. */
        float apart_m = vec2_distance(centre, figure->scene->body->position);
        canvas_set_opacity(canvas, maxf(apart_m * apart_m, 0.3F));
    }
    if (creature->state == AWARENESS_CHASE) {
        Pose pose = pose_make(canvas, centre, 0, radius_m * 1.3F);
        pose_polygon(pose, POINTS({1.15F, 0}, {0, 1.15F}, {-1.15F, 0}, {0, -1.15F}), FIGURE_INK);
        pose_polygon(pose, POINTS({1, 0}, {0, 1}, {-1, 0}, {0, -1}), color);
        style.color = PALETTE_WHITE;
        label_draw(canvas, centre, style, "!");
        return;
    }
    paint_disc(canvas, centre, radius_m + 0.07F, color_fade(FIGURE_INK, 0.85F));
    if (creature->suspicion > 0) {
        paint_arc(canvas, centre, radius_m, 0.1F, -90, 360 * creature->suspicion,
                  color_mix(PALETTE_WARNING, PALETTE_DANGER, creature->suspicion));
    }
    if (creature->state == AWARENESS_SEARCH) {
        icon_draw(canvas, icon_eye, centre, 0.27F, color);
    } else {
        label_draw(canvas, centre, style, "?");
    }
}

static void draw_focus(const Figure *figure, Color color)
{
    const RenderContext *scene = figure->scene;
    Vec2 focus = figure->entity->focus;
    paint_streak(scene->canvas, figure->entity->position, focus, 0.04F, color_fade(color, 0.4F));
    paint_dashed_ring(scene->canvas, focus, 0.48F, 0.07F, 4, scene->clock_s * 70, color);
    paint_disc(scene->canvas, focus, 0.08F, color);
}

static void draw_threat(const Figure *figure)
{
    const RenderContext *scene = figure->scene;
    const EntityView *creature = figure->entity;
    Color color = color_mix(PALETTE_DANGER, PALETTE_WHITE, 0.6F * ease_pulse(scene->clock_s, 3));
    float reach_m = kind_reach_m(creature->kind, scene->view->tuning);
    if (reach_m > 0) {
        paint_arc(scene->canvas, creature->position, reach_m, 0.14F, creature->facing_deg - 60, 120,
                  color);
        return;
    }
    Vec2 far =
        vec2_add(creature->position, vec2_from_angle(creature->range_m, creature->facing_deg));
    TerrainHit hit = terrain_ray(scene->view->terrain, creature->position, far, RAY_BOLT);
    Vec2 end = vec2_lerp(creature->position, far, hit.fraction);
    Vec2 muzzle = pose_at(figure->pose, 1.2F, 0);
    paint_line(scene->canvas, muzzle, end, 0.2F, color_fade(PALETTE_DANGER, 0.3F));
    paint_line(scene->canvas, muzzle, end, 0.05F, color);
}

static void tag_creature(const Figure *figure)
{
    const EntityView *creature = figure->entity;
    AwarenessState state = creature->state;
    bool roused =
        state == AWARENESS_SUSPICIOUS || state == AWARENESS_CHASE || state == AWARENESS_SEARCH;
    Color color = palette_awareness(roused ? state : AWARENESS_SUSPICIOUS);
    if ((creature->flags & ENTITY_AIMING) != 0) {
        draw_threat(figure);
    }
    if ((creature->flags & ENTITY_HAS_FOCUS) != 0 && state != AWARENESS_CHASE) {
        draw_focus(figure, color);
    }
    if (roused || creature->suspicion > 0) {
        draw_badge(figure, color);
    }
}

void figure_tags(const Figure *figure)
{
    EntityKind kind = figure->entity->kind;
    if (kind == KIND_PLAYER) {
        tag_player(figure);
        return;
    }
    if (!kind_has(kind, TRAIT_BOX)) {
        draw_health(figure, (float)figure->look.most_health, PALETTE_DANGER);
    }
    if (kind_is_creature(kind) && !kind_has(kind, TRAIT_TIMID)) {
        tag_creature(figure);
    }
}
