#include "client/ui/field_draw.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "shared/base/text.h"

#define PADDING 10.0F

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
    Vec2 at = {rect.x + PADDING, rect_centre(rect).y};
    float room = rect.width - 2 * PADDING;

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
