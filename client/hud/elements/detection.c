/* An arc beside the viewer for each creature that has noticed them. It points at the creature,
 * and fills with its suspicion. */
#include "client/hud/hud_context.h"

#define RADIUS 50.0F
#define SWEEP_DEG 50.0F

typedef void MeterPainter(const HudContext *sheet, const EntityView *watcher, Vec2 centre,
                          float bearing_deg);

static void draw_track(const HudContext *sheet, const EntityView *watcher, Vec2 centre,
                       float bearing_deg)
{
    float opacity = watcher->state == AWARENESS_CHASE ? 0.75F : 0.5F;
    paint_arc(sheet->canvas, centre, RADIUS, 9, bearing_deg - SWEEP_DEG / 2 - 2, SWEEP_DEG + 4,
              color_fade(PALETTE_NIGHT, opacity));
}

static void draw_level(const HudContext *sheet, const EntityView *watcher, Vec2 centre,
                       float bearing_deg)
{
    bool chasing = watcher->state == AWARENESS_CHASE;
    float filled = chasing ? 1 : watcher->suspicion;
    Vec2 toward = vec2_from_angle(1, bearing_deg);
    Color color = chasing ? PALETTE_DANGER : color_mix(PALETTE_WARNING, PALETTE_FIRE, filled);
    paint_arc(sheet->canvas, centre, RADIUS, 5, bearing_deg - SWEEP_DEG * filled / 2,
              SWEEP_DEG * filled, color);
    icon_draw_pointer(sheet->canvas, vec2_add_scaled(centre, toward, RADIUS + 13), toward,
                      chasing ? 7 + 2 * ease_pulse(sheet->clock_s, 3) : 6, color);
}

static void for_each_watcher(const HudContext *sheet, MeterPainter *paint)
{
    const View *view = sheet->view;
    Vec2 body = sheet->body->position;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *watcher = &view->entities[i];
        if (kind_is_creature(watcher->kind) && watcher->subject_seat == view->seat &&
            (watcher->suspicion > 0 || watcher->state == AWARENESS_CHASE)) {
            paint(sheet, watcher, camera_to_screen(sheet->frame->camera, body),
                  vec2_angle(vec2_sub(watcher->position, body)));
        }
    }
}

/* All tracks go first, so that none covers its neighbour's level. */
void detection_draw(const HudContext *sheet)
{
    for_each_watcher(sheet, draw_track);
    for_each_watcher(sheet, draw_level);
}
