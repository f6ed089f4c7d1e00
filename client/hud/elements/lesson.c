/* The steps of the range's lesson, with the present one spelt out. */
#include "client/hud/hud_context.h"
#include "client/hud/widgets.h"
#include "client/render/viewer.h"

#define ROW_HEIGHT 28.0F
#define INDENT 42.0F

typedef struct {
    const char *title;
    const char *advice;
} Step;

enum { LESSON_SNEAK, LESSON_DECOY, LESSON_BACKSTAB, LESSON_STEAL, LESSON_LEAVE, LESSON_DONE };

static const Step steps[LESSON_DONE] = {
    [LESSON_SNEAK] = {"Sneak", "Hold the button and move. Guards hear running, but not sneaking."},
    [LESSON_DECOY] = {"Throw a decoy",
                      "Hold to aim, and let go. The guard goes to look at the noise."},
    [LESSON_BACKSTAB] = {"Backstab", "Sneak up behind a guard, outside its cone, and swing."},
    [LESSON_STEAL] = {"Steal", "Touch the treasure to take it."},
    [LESSON_LEAVE] = {"Leave", "Carry the treasure to the green exit."},
};

static const char *button_of(const HudButtons *buttons, int step)
{
    const char *const names[LESSON_DONE] = {buttons->sneak, buttons->weapons[WEAPON_DECOY],
                                            buttons->weapons[WEAPON_SWORD], "", ""};
    return names[step];
}

static void draw_step(const HudContext *sheet, Vec2 row, int step, int present)
{
    Canvas *canvas = sheet->canvas;
    Vec2 bullet = vec2(row.x + 24, row.y);
    if (step < present) {
        icon_draw(canvas, icon_check, bullet, 8, PALETTE_GOOD);
    } else if (step == present) {
        icon_draw_pointer(canvas, bullet, vec2(1, 0), 7, PALETTE_GOLD);
    } else {
        paint_ring(canvas, bullet, 5, 1.5F, PALETTE_PANEL_EDGE);
    }
    LabelStyle style = {15, step == present ? PALETTE_TEXT : PALETTE_TEXT_DIM,
                        .bold = step == present};
    float width = label_draw(canvas, vec2(row.x + INDENT, row.y), style, steps[step].title);
    if (step == present) {
        widget_key(canvas, vec2(row.x + INDENT + width + 10, row.y),
                   button_of(sheet->frame->buttons, step));
    }
}

void lesson_draw(const HudContext *sheet)
{
    int present = sheet->view->own.objective_step;
    if (present < 0 || present >= LESSON_DONE ||
        viewer_station(sheet->view, STATION_LESSON) == NULL) {
        return;
    }
    Canvas *canvas = sheet->canvas;
    Rect panel = sheet->layout.lesson;
    LabelStyle advice = {13, PALETTE_GOLD, .max_width = panel.width - INDENT - 14};
    float advice_height = label_wrapped_height(canvas, advice, steps[present].advice) + 2;
    panel.height = 44 + ROW_HEIGHT * LESSON_DONE + advice_height;
    panel_draw(canvas, panel);
    label_draw(canvas, vec2(panel.x + 16, panel.y + 21), widget_heading(PALETTE_ACCENT, ALIGN_LEFT),
               "YOUR FIRST HEIST");
    Vec2 row = vec2(panel.x, panel.y + 49);
    for (int step = 0; step < LESSON_DONE; step++) {
        draw_step(sheet, row, step, present);
        if (step == present) {
            label_draw_wrapped(canvas, vec2(row.x + INDENT, row.y + 23), advice,
                               steps[step].advice);
            row.y += advice_height;
        }
        row.y += ROW_HEIGHT;
    }
}
