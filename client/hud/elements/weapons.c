/* A slot for each weapon: its button, and how ready it is. */
#include "client/hud/sheet.h"
#include "shared/game/arms.h"

#define GAP 6.0F

/* A gauge in `parts` equal pieces, of which `filled` are full. */
typedef struct {
    int parts;
    float filled;
    bool ready;
    Color color;
} Gauge;

static Gauge gauge_of(const View *view, WeaponId weapon)
{
    const Tuning *tuning = view->tuning;
    WeaponState state = view->own.pawn.weapons[weapon];
    Color color = palette_weapon(weapon);
    if (weapon == WEAPON_BLASTER) {
        float heat = blaster_heat(state, tuning);
        return (Gauge){1, 1 - heat, !state.locked,
                       state.locked  ? PALETTE_DANGER
                       : heat > 0.6F ? PALETTE_WARNING
                                     : color};
    }
    if (weapon == WEAPON_SWORD) {
        float waiting = (float)state.cooldown_ticks / (tuning->sword_interval * TICK_HZ);
        return (Gauge){1, 1 - waiting, state.cooldown_ticks == 0, color};
    }
    float stock = throw_stock(state, tuning);
    return (Gauge){(int)tuning->throw_carried, stock, stock >= 1, color};
}

static void draw_gauge(Canvas *canvas, Rect area, Gauge gauge)
{
    const float gap = 3;
    float pitch = (area.width + gap) / (float)max_int(gauge.parts, 1);
    for (int part = 0; part < gauge.parts; part++) {
        float filled = gauge.filled - (float)part;
        paint_bar(canvas, (Rect){area.x + pitch * (float)part, area.y, pitch - gap, area.height},
                  filled, color_fade(gauge.color, gauge.parts == 1 || filled >= 1 ? 1 : 0.4F));
    }
}

static void draw_slot(const Sheet *sheet, Rect slot, WeaponId weapon)
{
    Canvas *canvas = sheet->canvas;
    Gauge gauge = gauge_of(sheet->view, weapon);
    bool armed = (sheet->view->own.pawn.flags & PAWN_UNARMED) == 0;
    bool overheated = weapon == WEAPON_BLASTER && !gauge.ready;
    paint_panel(canvas, slot);
    if (sheet->frame->aim.active && sheet->frame->aim.throwing == weapon) {
        paint_box_outline(canvas, slot, 10, 2, gauge.color);
    }
    icon_draw(canvas, icon_of_weapon(weapon), vec2(slot.x + 20, slot.y + 20), 11,
              gauge.ready && armed ? gauge.color : color_mix(gauge.color, PALETTE_PANEL, 0.6F));
    draw_gauge(canvas, (Rect){slot.x + 37, slot.y + 18, slot.width - 45, 5}, gauge);
    label_draw(canvas, vec2(rect_centre(slot).x, slot.y + 43),
               (LabelStyle){12, overheated ? PALETTE_DANGER : PALETTE_TEXT_DIM, ALIGN_CENTRE,
                            .max_width = slot.width - 8},
               overheated ? "Too hot" : sheet->frame->buttons->weapons[weapon]);
}

void weapons_draw(const Sheet *sheet)
{
    Rect slot = sheet->layout.weapons;
    slot.width = (slot.width + GAP) / WEAPON_COUNT - GAP;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        draw_slot(sheet, slot, weapon);
        slot.x += slot.width + GAP;
    }
}
