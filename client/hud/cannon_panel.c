#include "client/hud/cannon_panel.h"

#include <stdio.h>

#include "client/hud/widgets.h"
#include "shared/game/cannon.h"

void volley_clock_draw(const HudContext *hud)
{
    const Round *round = &hud->view->round;
    const Rect plate = rect_around(rect_centre(hud->layout.clock), 230, hud->layout.clock.height);
    const float y = rect_centre(plate).y;
    const int left_s =
        round->stage_end_tick > hud->view->tick
            ? (int)((round->stage_end_tick - hud->view->tick + TICK_HZ - 1) / TICK_HZ)
            : 0;
    panel_draw(hud->canvas, plate);
    label_print(hud->canvas, vec2(plate.x + 16, y), widget_heading(PALETTE_ACCENT, ALIGN_LEFT),
                "VOLLEY %d", max_int(round->stage, 1));
    label_print(
        hud->canvas, vec2(plate.x + plate.width - 16, y),
        (LabelStyle){19, left_s > 3 ? PALETTE_TEXT : PALETTE_WARNING, ALIGN_RIGHT, .bold = true},
        left_s > 0         ? "Fire in %d"
        : round->stage > 0 ? "In the air"
                           : "Stand by",
        left_s);
}

void cannon_panel_draw(const HudContext *hud)
{
    const Input aim = hud->frame->aim.input;
    const HudButtons *buttons = hud->frame->buttons;
    const ShellInfo *shell = shell_info(hud->body->variant);
    const bool is_ready = (hud->body->flags & ENTITY_READY) != 0;
    char text[160];
    snprintf(text, sizeof text,
             "Bearing %03.0f\u00B0  Elevation %.0f\u00B0  Power %.0f  Walk %.1f m",
             (double)fmodf(input_aim_deg(aim) + 450, 360), (double)input_elevation_deg(aim),
             (double)input_force(aim), (double)pawn_ration_left_m(&hud->view->own.pawn));
    widget_prompt(hud->canvas, hud->layout.hint, shell->name, text);
    if (hud->layout.by_touch) {
        return;
    }
    const Rect panel = hud->layout.weapons;
    const LabelStyle style = {12, PALETTE_TEXT_DIM, .max_width = panel.width - 20};
    const float line = panel.height / 3.4F;
    const Vec2 pen = vec2(panel.x + 10, rect_centre(panel).y);
    panel_draw(hud->canvas, panel);
    label_print(hud->canvas, vec2(pen.x, pen.y - line),
                (LabelStyle){12, is_ready ? PALETTE_GOOD : PALETTE_TEXT, .bold = true},
                is_ready ? "Ready. %s to aim again" : "%s when you are ready",
                buttons->weapons[WEAPON_BLASTER]);
    label_print(hud->canvas, pen, style, "%s: elevation. %s: next shell", buttons->elevation,
                buttons->weapons[WEAPON_SWORD]);
    label_draw(hud->canvas, vec2(pen.x, pen.y + line), style, shell->help);
}
