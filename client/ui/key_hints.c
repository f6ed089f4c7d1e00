#include "client/ui/key_hints.h"

#include "client/canvas/paint.h"
#include "client/render/palette.h"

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
