#include "client/ui/widgets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "client/render/panel.h"
#include "client/ui/form.h"
#include "shared/base/text.h"

#define FIELD_PADDING 10.0F

static size_t character_bytes(const char *text)
{
    uint32_t code_point;
    return text_decode(text, strlen(text), &code_point);
}

static TextField masked(const TextField *field)
{
    TextField mask = {.capacity = TEXT_FIELD_BYTES};
    size_t length = 0;
    for (size_t at = 0; field->text[at] != '\0'; at += character_bytes(field->text + at)) {
        mask.text[length++] = '*';
        mask.caret += at < field->caret;
    }
    return mask;
}

void field_draw(Canvas *canvas, Rect rect, const TextField *field, FieldLook look)
{
    TextField shown = look.secret ? masked(field) : *field;
    LabelStyle style = {.size = 16, .color = PALETTE_TEXT};
    Vec2 at = {rect.x + FIELD_PADDING, rect_centre(rect).y};
    float room = rect.width - 2 * FIELD_PADDING;

    char before_caret[TEXT_FIELD_BYTES];
    snprintf(before_caret, sizeof before_caret, "%.*s", (int)shown.caret, shown.text);
    size_t first = 0;
    while (look.focused &&
           label_width(canvas, style, before_caret + first) > room - 2 * style.size) {
        first += character_bytes(before_caret + first);
    }
    float caret_x = at.x + label_width(canvas, style, before_caret + first);

    paint_box(canvas, rect, 5, color_fade(PALETTE_NIGHT, 0.85F));
    style.max_width = room;
    if (shown.text[0] == '\0') {
        style.color = color_fade(PALETTE_TEXT_DIM, 0.75F);
        label_draw(canvas, vec2(at.x + 3, at.y), style, look.placeholder);
    } else {
        label_draw(canvas, at, style, shown.text + first);
    }
    if (look.focused && fmodf(look.clock_s, 1) < 0.65F) {
        paint_rect(canvas, (Rect){caret_x, at.y - 9, 1.5F, 18}, PALETTE_ACCENT);
    }
}

#define CAP_PADDING 7.0F
#define CAP_GAP 7.0F
#define HINT_GAP 20.0F

#define KEY_STYLE ((LabelStyle){12, PALETTE_TEXT, .bold = true})
#define MEANING_STYLE ((LabelStyle){13, .color = PALETTE_TEXT_DIM})

static float cap_width(Canvas *canvas, KeyHint hint)
{
    return label_width(canvas, KEY_STYLE, hint.key) + 2 * CAP_PADDING;
}

static float hint_width(Canvas *canvas, KeyHint hint)
{
    return cap_width(canvas, hint) + CAP_GAP + label_width(canvas, MEANING_STYLE, hint.meaning);
}

void key_hints_draw(Canvas *canvas, Vec2 at, Align align, const KeyHint *hints, int count)
{
    static const float shifts[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    float width = -HINT_GAP;
    for (int i = 0; i < count; i++) {
        width += hint_width(canvas, hints[i]) + HINT_GAP;
    }
    float x = at.x - width * shifts[align];
    paint_box(canvas, (Rect){x - 5, at.y - 15, width + 15, 30}, 8, color_fade(PALETTE_NIGHT, 0.8F));
    for (int i = 0; i < count; i++) {
        Rect cap = {x, at.y - 11, cap_width(canvas, hints[i]), 22};
        paint_box(canvas, cap, 5, PALETTE_PANEL_RAISED);
        paint_box_outline(canvas, cap, 5, 1, PALETTE_PANEL_EDGE);
        label_draw(canvas, vec2(x + CAP_PADDING, at.y), KEY_STYLE, hints[i].key);
        label_draw(canvas, vec2(x + cap.width + CAP_GAP, at.y), MEANING_STYLE, hints[i].meaning);
        x += hint_width(canvas, hints[i]) + HINT_GAP;
    }
}

#define BANNER_WIDTH_MOST 680.0F
#define BANNER_PADDING 14.0F

void status_banner_draw(Canvas *canvas, float top, const char *text, float progress)
{
    Sentence sentence = sentence_from(text);
    LabelStyle style = {16, PALETTE_TEXT, ALIGN_CENTRE,
                        .max_width =
                            minf(BANNER_WIDTH_MOST, canvas_size(canvas).x - 5 * BANNER_PADDING)};
    float middle = canvas_size(canvas).x / 2;
    float width = label_width(canvas, style, sentence.text) + 4 * BANNER_PADDING;
    float height = label_wrapped_height(canvas, style, sentence.text) + 2 * BANNER_PADDING;
    Rect plate = {middle - width / 2, top, width, height};
    paint_box(canvas, plate, 10, color_fade(PALETTE_PANEL, 0.97F));
    paint_box_outline(canvas, plate, 10, 1, PALETTE_ACCENT);
    label_draw_wrapped(canvas, vec2(middle, top + BANNER_PADDING + 11), style, sentence.text);
    if (progress >= 0) {
        Rect track = {plate.x + BANNER_PADDING, top + height - 9, width - 2 * BANNER_PADDING, 4};
        panel_draw_bar(canvas, track, progress, PALETTE_ACCENT);
    }
}

void scrim_draw(Canvas *canvas, float opacity)
{
    Vec2 screen = canvas_size(canvas);
    paint_rect(canvas, (Rect){0, 0, screen.x, screen.y}, color_fade(PALETTE_NIGHT, opacity));
}
