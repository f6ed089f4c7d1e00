/* A slot for each weapon: its button, and how ready it is. */
#include "client/hud/hud_context.h"
#include "client/render/weapon_look.h"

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

static void draw_slot(const HudContext *sheet, Rect slot, WeaponId weapon)
{
    Canvas *canvas = sheet->canvas;
    WeaponLook look = weapon_look(weapon);
    Gauge gauge = look.gauge(sheet->view->own.pawn.weapons[weapon], sheet->view->tuning);
    bool armed = (sheet->view->own.pawn.flags & PAWN_UNARMED) == 0;
    bool overheated = gauge.strained && !gauge.ready;
    Color color = overheated ? PALETTE_DANGER : gauge.strained ? PALETTE_WARNING : look.color;
    panel_draw(canvas, slot);
    if (sheet->frame->aim.active && sheet->frame->aim.throwing == weapon) {
        paint_box_outline(canvas, slot, 10, 2, color);
    }
    icon_draw(canvas, look.icon, vec2(slot.x + 20, slot.y + 20), 11,
              gauge.ready && armed ? color : color_mix(color, PALETTE_PANEL, 0.6F));
    draw_gauge(canvas, (Rect){slot.x + 37, slot.y + 18, slot.width - 45, 5}, gauge, color);
    label_draw(canvas, vec2(rect_centre(slot).x, slot.y + 43),
               (LabelStyle){12, overheated ? PALETTE_DANGER : PALETTE_TEXT_DIM, ALIGN_CENTRE,
                            .max_width = slot.width - 8},
               overheated ? "Too hot" : sheet->frame->buttons->weapons[weapon]);
}

void weapons_draw(const HudContext *sheet)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        draw_slot(sheet, layout_weapon_slot(&sheet->layout, weapon), weapon);
    }
}
