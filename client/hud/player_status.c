#include "client/hud/player_status.h"
#include "client/hud/widgets.h"
#include "client/render/viewer.h"
#include "client/render/weapon_look.h"

/* The edges of the screen redden at a blow, and throb while health is low. */

#define DEPTH 70.0F
#define HURT_S 0.45F
#define LOW_HEALTH 0.3F

void hurt_flash_draw(const HudContext *hud)
{
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    bool low = (float)hud->body->health < LOW_HEALTH * view_full_health(hud->view, hud->body);
    float strength =
        maxf((hud->frame->reduced_motion ? 0.15F : 0.5F) * (1 - hud->log->since_hurt_s / HURT_S),
             low ? 0.14F + 0.12F * ease_pulse(hud->clock_s, 1.2F) : 0);
    if (strength <= 0) {
        return;
    }
    Batch *batch = canvas_batch(hud->canvas);
    int first = batch_reserve(batch, 10, 8);
    for (int i = 0; i < 5; i++) {
        Vec2 outer = vec2(corners[i].x * hud->screen.x, corners[i].y * hud->screen.y);
        Vec2 inward = vec2(1 - 2 * corners[i].x, 1 - 2 * corners[i].y);
        batch_corner(batch, outer, color_fade(PALETTE_DANGER, strength));
        batch_corner(batch, vec2_add_scaled(outer, inward, DEPTH), color_fade(PALETTE_DANGER, 0));
    }
    batch_ladder(batch, first, 5, 2);
}

/* An arc beside the viewer for each creature that has noticed them. It points at the creature,
 * and fills with its suspicion. */

#define RADIUS 50.0F
#define SWEEP_DEG 50.0F

typedef void MeterPainter(const HudContext *hud, const EntityView *watcher, Vec2 centre,
                          float bearing_deg);

static void draw_track(const HudContext *hud, const EntityView *watcher, Vec2 centre,
                       float bearing_deg)
{
    float opacity = watcher->state == AWARENESS_CHASE ? 0.75F : 0.5F;
    paint_arc(hud->canvas, centre, RADIUS, 9, bearing_deg - SWEEP_DEG / 2 - 2, SWEEP_DEG + 4,
              color_fade(PALETTE_NIGHT, opacity));
}

static void draw_level(const HudContext *hud, const EntityView *watcher, Vec2 centre,
                       float bearing_deg)
{
    bool chasing = watcher->state == AWARENESS_CHASE;
    float filled = chasing ? 1 : watcher->suspicion;
    Vec2 toward = vec2_from_angle(1, bearing_deg);
    Color color = chasing ? PALETTE_DANGER : color_mix(PALETTE_WARNING, PALETTE_FIRE, filled);
    paint_arc(hud->canvas, centre, RADIUS, 5, bearing_deg - SWEEP_DEG * filled / 2,
              SWEEP_DEG * filled, color);
    icon_draw_pointer(hud->canvas, vec2_add_scaled(centre, toward, RADIUS + 13), toward,
                      chasing ? 7 + 2 * ease_pulse(hud->clock_s, 3) : 6, color);
}

static void for_each_watcher(const HudContext *hud, MeterPainter *paint)
{
    const View *view = hud->view;
    Vec2 body = hud->body->position;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *watcher = &view->entities[i];
        if (kind_is_creature(watcher->kind) && watcher->subject_seat == view->seat &&
            (watcher->suspicion > 0 || watcher->state == AWARENESS_CHASE)) {
            paint(hud, watcher, camera_to_screen(hud->frame->camera, body),
                  vec2_angle(vec2_sub(watcher->position, body)));
        }
    }
}

/* All tracks go first, so that none covers its neighbour's level. */
void detection_draw(const HudContext *hud)
{
    for_each_watcher(hud, draw_track);
    for_each_watcher(hud, draw_level);
}

/* The viewer's health, and what the last blow cost. */

void health_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    Rect area = hud->layout.health;
    float full = view_full_health(hud->view, hud->body);
    float share = (float)hud->body->health / full;
    Color color = share > 0.6F ? PALETTE_GOOD : share > 0.3F ? PALETTE_WARNING : PALETTE_DANGER;
    float middle = rect_centre(area).y;
    panel_draw(canvas, area);
    icon_draw(canvas, icon_cross, vec2(area.x + 14, middle), 6, color);

    Rect bar = {area.x + 26, middle - 4, area.width - 68, 8};
    panel_draw_bar(canvas, bar, hud->log->lagging_health / full, PALETTE_TEXT);
    bar.width *= clampf(share, 0, 1);
    paint_box(canvas, bar, bar.height / 2, color);
    label_print(canvas, vec2(area.x + area.width - 22, middle),
                (LabelStyle){13, PALETTE_TEXT, ALIGN_CENTRE, .bold = true}, "%d",
                hud->body->health);
}

/* A slot for each weapon: its button, and how ready it is. */

static void draw_gauge(Canvas *canvas, Rect area, Gauge gauge, Color color)
{
    const float gap = 3;
    float pitch = (area.width + gap) / (float)max_int(gauge.parts, 1);
    for (int part = 0; part < gauge.parts; part++) {
        float filled = gauge.filled - (float)part;
        panel_draw_bar(canvas,
                       (Rect){area.x + pitch * (float)part, area.y, pitch - gap, area.height},
                       filled, color_fade(color, gauge.parts == 1 || filled >= 1 ? 1 : 0.4F));
    }
}

static void draw_slot(const HudContext *hud, Rect slot, WeaponId weapon)
{
    Canvas *canvas = hud->canvas;
    WeaponLook look = weapon_look(weapon);
    Gauge gauge = weapon_gauge(weapon, hud->view->own.pawn.weapons[weapon], hud->view->tuning);
    bool armed = (hud->view->own.pawn.flags & PAWN_UNARMED) == 0;
    bool overheated = gauge.strained && !gauge.ready;
    Color color = overheated ? PALETTE_DANGER : gauge.strained ? PALETTE_WARNING : look.color;
    panel_draw(canvas, slot);
    if (hud->frame->aim.active && hud->frame->aim.throwing == weapon) {
        paint_box_outline(canvas, slot, 10, 2, color);
    }
    icon_draw(canvas, look.icon, vec2(slot.x + 20, slot.y + 20), 11,
              gauge.ready && armed ? color : color_mix(color, PALETTE_PANEL, 0.6F));
    draw_gauge(canvas, (Rect){slot.x + 37, slot.y + 18, slot.width - 45, 5}, gauge, color);
    label_draw(canvas, vec2(rect_centre(slot).x, slot.y + 43),
               (LabelStyle){12, overheated ? PALETTE_DANGER : PALETTE_TEXT_DIM, ALIGN_CENTRE,
                            .max_width = slot.width - 8},
               overheated ? "Too hot" : hud->frame->buttons->weapons[weapon]);
}

void weapons_draw(const HudContext *hud)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (!(hud->view->own.pawn.flags & PAWN_LACKS(weapon))) {
            draw_slot(hud, layout_weapon_slot(&hud->layout, weapon), weapon);
        }
    }
}

/* The cursor, with the heat of the blaster and a tick for each hit. */

#define HIT_MARK_S 0.25F

static void draw_spokes(Canvas *canvas, Vec2 at, float turn_deg, float from, float to, Color color)
{
    for (int i = 0; i < 4; i++) {
        Vec2 way = vec2_from_angle(1, turn_deg + 90 * (float)i);
        paint_line(canvas, vec2_add_scaled(at, way, from - 1), vec2_add_scaled(at, way, to + 1), 4,
                   color_fade(PALETTE_NIGHT, (float)color.a / 400));
        paint_line(canvas, vec2_add_scaled(at, way, from), vec2_add_scaled(at, way, to), 2, color);
    }
}

void crosshair_draw(const HudContext *hud)
{
    if (!hud->frame->aim.active ||
        (hud->layout.by_touch && !hud->frame->touch.aim.held && !hud->frame->touch.lob.held)) {
        return;
    }
    Canvas *canvas = hud->canvas;
    Vec2 at = camera_to_screen(hud->frame->camera, hud->frame->aim.cursor);
    WeaponState blaster = hud->view->own.pawn.weapons[WEAPON_BLASTER];
    float heat = hud->body != NULL ? weapon_heat(WEAPON_BLASTER, blaster, hud->view->tuning) : 0;
    draw_spokes(canvas, at, 0, 4, 10, PALETTE_WHITE);
    if (heat > 0) {
        paint_arc(canvas, at, 16, 2.5F, -90, 360 * heat,
                  blaster.locked ? PALETTE_DANGER
                                 : color_mix(PALETTE_ACCENT, PALETTE_WARNING, heat * 1.4F));
    }
    if (hud->log->since_hit_s < HIT_MARK_S) {
        draw_spokes(canvas, at, 45, 8, 15,
                    color_fade(PALETTE_DANGER, 2 * (1 - hud->log->since_hit_s / HIT_MARK_S)));
    }
    if (viewer_station(hud->view, STATION_GRAVITY) != NULL) {
        paint_dashed_ring(canvas, at, 20, 2, 8, hud->clock_s * 40, PALETTE_DECOY);
    }
}

/* Says which figure is the player's own, while it is new and may stand in a huddle. */

#define FIGURE_REACH_M 0.9F

void own_label_draw(const HudContext *hud)
{
    bool is_new =
        hud->view->round.phase == PHASE_WARMUP || (hud->body->flags & ENTITY_PROTECTED) != 0;
    if (!is_new || !hud->frame->aim.active) {
        return;
    }
    Color color = palette_seat(hud->view, hud->view->seat);
    Vec2 head = vec2(hud->body->position.x, hud->body->position.y - FIGURE_REACH_M);
    Vec2 tip = camera_to_screen(hud->frame->camera, head);
    Vec2 centre = vec2(tip.x, tip.y - 16);
    icon_draw_pointer(hud->canvas, vec2(tip.x, tip.y - 4), vec2(0, 1), 6, color);
    paint_box(hud->canvas, rect_around(centre, 44, 20), 10, color);
    label_draw(hud->canvas, centre, (LabelStyle){13, PALETTE_NIGHT, ALIGN_CENTRE, .bold = true},
               "You");
}

/* Who saw or hit the viewer, and when they will be back. */

#define FADE_IN_S 0.4F
#define OUT_SHOWN_S 3.0F
#define JUST_DIED_S 600.0F

static void draw_return(const HudContext *hud, Vec2 at)
{
    LabelStyle style = {15, PALETTE_ACCENT, ALIGN_CENTRE, .bold = true};
    int left_s = floor_to_int(ceilf((float)hud->view->own.respawn_ticks / TICK_HZ));
    if (view_is_in_volleys(hud->view)) {
        label_draw(hud->canvas, at, style, "You are back in the next round");
    } else if (hud->body == NULL) {
        label_print(hud->canvas, at, style, "Back in %d", max_int(left_s, 1));
    } else if (hud->body->progress > 0) {
        panel_draw_bar(hud->canvas, rect_around(at, 240, 8), hud->body->progress, PALETTE_GOOD);
    } else {
        label_print(hud->canvas, at, style,
                    hud->layout.compact ? "Wait for a teammate, or %d s"
                                        : "A teammate can revive you, or you are back in %d",
                    max_int(left_s, 1));
    }
}

static void draw_sighting(const HudContext *hud)
{
    const Vec2 eye = camera_to_screen(hud->frame->camera, hud->log->seen_from);
    const Vec2 place = camera_to_screen(hud->frame->camera, hud->log->seen_at);
    paint_streak(hud->canvas, place, eye, 3, PALETTE_WARNING);
    paint_dashed_ring(hud->canvas, place, 14, 2, 6, 0, PALETTE_WARNING);
    paint_disc(hud->canvas, eye, 16, PALETTE_PANEL);
    icon_draw(hud->canvas, icon_eye, eye, 11, PALETTE_WARNING);
    label_draw(hud->canvas, vec2(eye.x, eye.y - 28),
               (LabelStyle){13, PALETTE_WARNING, ALIGN_CENTRE, .bold = true, .shadow = true},
               "Seen from here");
}

void death_draw(const HudContext *hud)
{
    Canvas *canvas = hud->canvas;
    const HudLog *log = hud->log;
    if (view_is_in_volleys(hud->view) && log->since_death_s > OUT_SHOWN_S) {
        draw_return(hud, rect_centre(hud->layout.hint));
        return;
    }
    if (log->since_death_s > JUST_DIED_S) {
        return;
    }
    Vec2 centre = vec2(hud->screen.x / 2, hud->screen.y - (hud->layout.compact ? 84.0F : 130.0F));
    bool was_seen = log->seen_by[0] != '\0';
    canvas_set_opacity(canvas, log->since_death_s / FADE_IN_S);
    paint_rect(canvas, (Rect){0, 0, hud->screen.x, hud->screen.y},
               color_fade(COLOR_HEX(0x2A0612), 0.35F));
    if (was_seen) {
        draw_sighting(hud);
    }
    widget_shade(canvas, rect_around(centre, 900, 190), 0.8F);
    icon_draw(canvas, icon_skull, vec2(centre.x, centre.y - 50), 17, PALETTE_DANGER);
    label_draw(canvas, vec2(centre.x, centre.y - (was_seen ? 10 : 2)),
               (LabelStyle){hud->layout.compact ? 19 : 26, PALETTE_TEXT, ALIGN_CENTRE, .bold = true,
                            .max_width = minf(620, hud->screen.x - 16)},
               log->death_cause);
    label_draw(canvas, vec2(centre.x, centre.y + 22),
               (LabelStyle){hud->layout.compact ? 12 : 15, PALETTE_TEXT_DIM, .align = ALIGN_CENTRE},
               log->seen_by);
    draw_return(hud, vec2(centre.x, centre.y + (was_seen ? 52 : 38)));
    canvas_set_opacity(canvas, 1);
}
