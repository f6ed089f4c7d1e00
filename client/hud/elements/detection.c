/* An arc beside the viewer for each creature that has noticed them. It points at the creature,
 * and fills with its suspicion. */
#include "client/hud/sheet.h"

#define RADIUS 50.0F
#define SWEEP_DEG 50.0F

static void draw_meter(const Sheet *sheet, const Sighting *watcher)
{
    Canvas *canvas = sheet->canvas;
    bool chasing = watcher->state == AWARENESS_CHASE;
    float filled = chasing ? 1 : watcher->suspicion;
    Vec2 centre = camera_to_screen(sheet->frame->camera, sheet->body->position);
    float bearing_deg = vec2_angle(vec2_sub(watcher->position, sheet->body->position));
    Vec2 toward = vec2_from_angle(1, bearing_deg);
    Color color = chasing ? PALETTE_DANGER : color_mix(PALETTE_WARNING, PALETTE_FIRE, filled);
    paint_arc(canvas, centre, RADIUS, 9, bearing_deg - SWEEP_DEG / 2 - 2, SWEEP_DEG + 4,
              color_fade(PALETTE_NIGHT, 0.7F));
    paint_arc(canvas, centre, RADIUS, 5, bearing_deg - SWEEP_DEG * filled / 2, SWEEP_DEG * filled,
              color);
    icon_draw_pointer(canvas, vec2_add_scaled(centre, toward, RADIUS + 13), toward,
                      chasing ? 7 + 2 * ease_pulse(sheet->clock_s, 3) : 6, color);
}

void detection_draw(const Sheet *sheet)
{
    const View *view = sheet->view;
    for (int i = 0; i < view->sighting_count; i++) {
        const Sighting *watcher = &view->sightings[i];
        if (kind_is_creature(watcher->kind) && watcher->subject_seat == view->seat &&
            (watcher->suspicion > 0 || watcher->state == AWARENESS_CHASE)) {
            draw_meter(sheet, watcher);
        }
    }
}
