#include "client/ui/placard.h"

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "client/render/panel.h"
#include "client/ui/sentence.h"

#define WIDTH_MOST 680.0F
#define PADDING 14.0F

void placard_draw(Canvas *canvas, float top, const char *text, float progress)
{
    Sentence sentence = sentence_from(text);
    LabelStyle style = {16, PALETTE_TEXT, ALIGN_CENTRE, .max_width = WIDTH_MOST};
    float middle = canvas_size(canvas).x / 2;
    float width = label_width(canvas, style, sentence.text) + 4 * PADDING;
    float height = label_wrapped_height(canvas, style, sentence.text) + 2 * PADDING;
    Rect plate = {middle - width / 2, top, width, height};
    paint_box(canvas, plate, 10, color_fade(PALETTE_PANEL, 0.97F));
    paint_box_outline(canvas, plate, 10, 1, PALETTE_ACCENT);
    label_draw_wrapped(canvas, vec2(middle, top + PADDING + 11), style, sentence.text);
    if (progress >= 0) {
        Rect track = {plate.x + PADDING, top + height - 9, width - 2 * PADDING, 4};
        panel_draw_bar(canvas, track, progress, PALETTE_ACCENT);
    }
}
