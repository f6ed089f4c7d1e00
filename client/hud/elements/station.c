/* A card for the range's station that the viewer stands in: its controls and its readings. */
#include "client/hud/hud_context.h"

#include <stdio.h>

#include "client/hud/widgets.h"
#include "client/render/viewer.h"

enum { CONTROLS_MAX = 3, READING_BYTES = 64 };

#define ROW_HEIGHT 30.0F

typedef struct {
    const char *button;
    const char *text;
} Control;

static void draw_card(const HudContext *sheet, const char *title,
                      const Control controls[CONTROLS_MAX])
{
    Canvas *canvas = sheet->canvas;
    Rect panel = sheet->layout.lesson;
    int count = 0;
    while (count < CONTROLS_MAX && controls[count].text != NULL) {
        count++;
    }
    panel.height = 44 + ROW_HEIGHT * (float)count;
    panel_draw(canvas, panel);
    label_draw(canvas, vec2(panel.x + 16, panel.y + 21), widget_heading(PALETTE_ACCENT, ALIGN_LEFT),
               title);
    for (int i = 0; i < count; i++) {
        Vec2 pen = vec2(panel.x + 16, panel.y + 50 + ROW_HEIGHT * (float)i);
        float indent = widget_key(canvas, pen, controls[i].button);
        indent += indent > 0 ? 10 : 0;
        label_draw(canvas, vec2(pen.x + indent, pen.y),
                   (LabelStyle){14, PALETTE_TEXT, .max_width = panel.width - 30 - indent},
                   controls[i].text);
    }
}

static int count_lit_markers(const View *view)
{
    int count = 0;
    for (int i = 0; i < view->entity_count; i++) {
        count +=
            view->entities[i].kind == KIND_MARKER && (view->entities[i].flags & ENTITY_LIT) != 0;
    }
    return count;
}

void station_draw(const HudContext *sheet)
{
    const View *view = sheet->view;
    const HudButtons *buttons = sheet->frame->buttons;
    char reading[READING_BYTES];
    if (viewer_station(view, STATION_VISION) != NULL) {
        snprintf(reading, sizeof reading, "Markers in sight: %d", count_lit_markers(view));
        draw_card(sheet, "VISION",
                  (Control[CONTROLS_MAX]){{"", "Turn to sweep your cone"}, {"", reading}});
    } else if (viewer_station(view, STATION_GRAVITY) != NULL) {
        snprintf(reading, sizeof reading, "Bounce %.2f",
                 (double)input_elevation_deg(sheet->frame->aim.input) / INPUT_ELEVATION_MAX);
        draw_card(sheet, "GRAVITY",
                  (Control[CONTROLS_MAX]){{buttons->weapons[WEAPON_BLASTER], "Drop a ball"},
                                          {buttons->elevation, reading}});
    } else if (viewer_station(view, STATION_COLLISION) != NULL) {
        draw_card(sheet, "COLLISION",
                  (Control[CONTROLS_MAX]){{buttons->move, "Walk into each shape"},
                                          {"", "Try the corners too"}});
    } else if (viewer_station(view, STATION_ARTILLERY) != NULL) {
        draw_card(sheet, "ARTILLERY",
                  (Control[CONTROLS_MAX]){{buttons->weapons[WEAPON_GRENADE], "Hold, then let go"},
                                          {buttons->elevation, "Elevation"},
                                          {buttons->force, "Force"}});
    } else if (viewer_station(view, STATION_STEERING) != NULL) {
        draw_card(sheet, "STEERING",
                  (Control[CONTROLS_MAX]){{buttons->move, "Visit all four rooms"},
                                          {"", "Watch how each thing moves"}});
    }
}
