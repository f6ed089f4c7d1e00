#include "client/ui/form_layout.h"

#include "client/render/palette.h"

#define ROW_GAP 4.0F
#define HELP_HEIGHT 58.0F
#define SCREEN_MARGIN 48.0F

LabelStyle form_note_style(Tone tone, float width)
{
    const Color colors[] = {PALETTE_TEXT, PALETTE_TEXT_DIM, PALETTE_ACCENT, PALETTE_WARNING};
    return (LabelStyle){.size = tone == TONE_QUIET ? 14 : 16,
                        .color = colors[tone],
                        .bold = tone == TONE_STRONG,
                        .max_width = width};
}

/* With the gap below it. */
static float row_pitch(const Form *form, int index, Canvas *canvas, float width)
{
    const Row *row = &form->rows[index];
    switch (row->kind) {
    case ROW_NOTE:
        return label_wrapped_height(canvas, form_note_style(row->tone, width), row->text) + 20;
    case ROW_PROGRESS:
    case ROW_HEADINGS:
        return 30;
    case ROW_LINE:
    case ROW_ENTRY:
        return 36 + ROW_GAP;
    default:
        return (form->style == FORM_TITLE_PAGE ? 48.0F : 40.0F) + ROW_GAP;
    }
}

static bool has_help(const Form *form)
{
    for (int i = 0; i < form->row_count; i++) {
        if (row_takes_focus(&form->rows[i]) && form->rows[i].text[0] != '\0') {
            return true;
        }
    }
    return false;
}

static void place_frame(Form *form, Vec2 screen, float width, float rows_height)
{
    float help_height = has_help(form) ? HELP_HEIGHT : 0;
    float trim_height = FORM_HEADER_HEIGHT + (help_height > 0 ? help_height + 16 : FORM_PADDING);
    float height = minf(rows_height + trim_height, screen.y - 2 * SCREEN_MARGIN);
    form->panel = rect_around(vec2_scale(screen, 0.5F), width + 2 * FORM_PADDING, height);
    if (form->style == FORM_TITLE_PAGE) {
        form->panel.x = SCREEN_MARGIN;
        form->panel.y += 50;
    }
    Rect body = {form->panel.x + FORM_PADDING, form->panel.y + FORM_HEADER_HEIGHT, width,
                 height - trim_height};
    form->body = body;
    form->help = (Rect){body.x, body.y + body.height + 8, width, help_height};
}

/* The first row that may be shown at the top while `last` still shows at the bottom. */
static int first_showing(const float *pitches, int last, float room)
{
    int first = last;
    float used = pitches[last];
    while (first > 0 && used + pitches[first - 1] <= room) {
        used += pitches[--first];
    }
    return first;
}

/* It keeps a row of context on either side of the focus. */
static void scroll(Form *form, const float *pitches, float room)
{
    int last = form->row_count - 1;
    if (!form->scrolled_by_hand && form_focused_row(form) != NULL) {
        int least = first_showing(pitches, min_int(form->focus + 1, last), room);
        form->first_shown = min_int(max_int(form->first_shown, least), form->focus - 1);
    }
    form->first_shown = clamp_int(form->first_shown, 0, first_showing(pitches, last, room));
}

void form_layout(Form *form, Canvas *canvas)
{
    static const float widths[] = {
        [FORM_PANEL] = 540, [FORM_WIDE_PANEL] = 940, [FORM_TITLE_PAGE] = 360};
    if (form->row_count == 0) {
        return;
    }
    float width = widths[form->style];
    float pitches[FORM_ROWS_MAX] = {0};
    float rows_height = 0;
    for (int i = 0; i < form->row_count; i++) {
        pitches[i] = row_pitch(form, i, canvas, width);
        rows_height += pitches[i];
    }
    place_frame(form, canvas_size(canvas), width, rows_height);

    /* Half a unit spare, so that rounding never scrolls a form that fits exactly. */
    float room = form->body.height + 0.5F;
    scroll(form, pitches, room);
    float used = 0;
    form->shown_count = 0;
    for (int i = form->first_shown; i < form->row_count && used + pitches[i] <= room; i++) {
        form->rows[i].rect = (Rect){form->body.x, form->body.y + used, width, pitches[i] - ROW_GAP};
        used += pitches[i];
        form->shown_count++;
    }
}

Rect row_value_rect(const Row *row)
{
    Rect rect = row->rect;
    float label_width = minf(rect.width * 0.42F, 260);
    return (Rect){rect.x + label_width, rect.y + 5, rect.width - label_width - 6, rect.height - 10};
}

Rect row_slider_track(const Row *row)
{
    Rect value = row_value_rect(row);
    return (Rect){value.x + 12, rect_centre(value).y - 3, value.width - 68, 6};
}

Rect form_close_button(const Form *form)
{
    float right = form->body.x + form->body.width;
    return rect_around(vec2(right - 16, form->panel.y + FORM_HEADER_HEIGHT / 2 + 2), 32, 32);
}
