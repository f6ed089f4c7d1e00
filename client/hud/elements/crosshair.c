/* The cursor, with the heat of the blaster and a tick for each hit. */
#include "client/hud/hud_context.h"
#include "client/render/viewer.h"
#include "shared/game/weapon_geometry.h"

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

void crosshair_draw(const HudContext *sheet)
{
    if (!sheet->frame->aim.active) {
        return;
    }
    Canvas *canvas = sheet->canvas;
    Vec2 at = camera_to_screen(sheet->frame->camera, sheet->frame->aim.cursor);
    WeaponState blaster = sheet->view->own.pawn.weapons[WEAPON_BLASTER];
    float heat = sheet->body != NULL ? blaster_heat(blaster, sheet->view->tuning) : 0;
    draw_spokes(canvas, at, 0, 4, 10, PALETTE_WHITE);
    if (heat > 0) {
        paint_arc(canvas, at, 16, 2.5F, -90, 360 * heat,
                  blaster.locked ? PALETTE_DANGER
                                 : color_mix(PALETTE_ACCENT, PALETTE_WARNING, heat * 1.4F));
    }
    if (sheet->journal->since_hit_s < HIT_MARK_S) {
        draw_spokes(canvas, at, 45, 8, 15,
                    color_fade(PALETTE_DANGER, 2 * (1 - sheet->journal->since_hit_s / HIT_MARK_S)));
    }
    if (viewer_station(sheet->view, STATION_GRAVITY) != NULL) {
        paint_dashed_ring(canvas, at, 20, 2, 8, sheet->clock_s * 40, PALETTE_DECOY);
    }
}
