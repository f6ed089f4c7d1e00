#include "client/hud/widgets.h"
#include <ctype.h>

#include "client/canvas/canvas.h"
#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "client/render/panel.h"

#define KEY_HEIGHT 22.0F
#define KEY_PADDING 7.0F
#define KEY_STYLE ((LabelStyle){12, PALETTE_PANEL, ALIGN_CENTRE, .bold = true, .max_width = 130})

LabelStyle widget_heading(Color color, Align align)
{
    return (LabelStyle){11, color, align, .bold = true, .tracking = 1};
}

static float key_cap_width(Canvas *canvas, const char *name)
{
    return name[0] != '\0'
               ? maxf(label_width(canvas, KEY_STYLE, name) + 2 * KEY_PADDING, KEY_HEIGHT)
               : 0;
}

float widget_key(Canvas *canvas, Vec2 at, const char *name)
{
    Rect cap = {at.x, at.y - KEY_HEIGHT / 2, key_cap_width(canvas, name), KEY_HEIGHT};
    paint_box(canvas, cap, 5, PALETTE_TEXT_DIM);
    cap.height -= 2;
    paint_box(canvas, cap, 5, PALETTE_TEXT);
    label_draw(canvas, rect_centre(cap), KEY_STYLE, name);
    return cap.width;
}

void widget_prompt(Canvas *canvas, Rect area, const char *button, const char *text)
{
    const float padding = 12;
    float key_width = button[0] != '\0' ? key_cap_width(canvas, button) + 10 : 0;
    LabelStyle style = {15, PALETTE_TEXT, .max_width = area.width - key_width - 2 * padding};
    if (label_wrapped_height(canvas, style, text) > 1.5F * style.size) {
        style.size = 13;
    }
    const float extra = label_wrapped_height(canvas, style, text) - style.size * LABEL_LINE_HEIGHT;
    const float width = extra > 1 ? style.max_width : label_width(canvas, style, text);
    Vec2 centre = rect_centre(area);
    Rect plate =
        rect_around(centre, key_width + width + 2 * padding, maxf(area.height, extra + 24));
    panel_draw(canvas, plate);
    widget_key(canvas, vec2(plate.x + padding, centre.y), button);
    label_draw_wrapped(canvas, vec2(plate.x + padding + key_width, centre.y - extra / 2), style,
                       text);
}

void widget_shade(Canvas *canvas, Rect area, float opacity)
{
    static const float across[] = {0, 0.25F, 0.75F, 1};
    static const float down[] = {0, 0.12F, 0.88F, 1};
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 16, 18);
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            bool border = row % 3 == 0 || column % 3 == 0;
            batch_corner(
                batch, vec2(area.x + area.width * across[column], area.y + area.height * down[row]),
                color_fade(PALETTE_NIGHT, border ? 0 : opacity));
        }
    }
    batch_ladder(batch, first, 4, 4);
}

int widget_seconds_left(const View *view)
{
    Tick end = view->round.phase_end_tick;
    if (end == 0) {
        return -1;
    }
    return end > view->tick ? floor_to_int(ceilf((float)(end - view->tick) / TICK_HZ)) : 0;
}

Capitals widget_capitals(const char *name)
{
    Capitals capitals = {0};
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof capitals.text; i++) {
        capitals.text[i] = (char)toupper((unsigned char)name[i]);
    }
    return capitals;
}
