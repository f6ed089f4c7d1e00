#include "client/ui/form_draw.h"

#include <math.h>

#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "client/render/panel.h"
#include "client/ui/form_layout.h"
#include "client/ui/widgets.h"

#define CORNER 7.0F
#define ARRIVAL_S 0.14F

static LabelStyle row_style(bool focused, float max_width)
{
    Color resting = color_mix(PALETTE_TEXT, PALETTE_TEXT_DIM, 0.35F);
    return (LabelStyle){
        .size = 16, .color = focused ? PALETTE_WHITE : resting, .max_width = max_width};
}

static void draw_plate(Canvas *canvas, Rect rect, bool focused)
{
    if (focused) {
        paint_box(canvas, rect, CORNER, color_mix(PALETTE_PANEL_RAISED, PALETTE_ACCENT, 0.1F));
        paint_box_outline(canvas, rect, CORNER, 1.5F, PALETTE_ACCENT);
    } else {
        paint_box(canvas, rect, CORNER, color_fade(PALETTE_PANEL_RAISED, 0.55F));
    }
}

/* `way` is 1 to point right and -1 to point left. */
static void draw_chevron(Canvas *canvas, Vec2 centre, float way, Color color)
{
    const Vec2 points[] = {{centre.x - 3 * way, centre.y - 6},
                           {centre.x + 3 * way, centre.y},
                           {centre.x - 3 * way, centre.y + 6}};
    paint_path(canvas, points, 3, 2, color);
}

static void draw_title_page_button(Canvas *canvas, const Row *row, bool focused)
{
    Rect rect = row->rect;
    float middle = rect_centre(rect).y;
    LabelStyle style = row_style(focused, 0);
    style.size = 23;
    style.bold = focused;
    if (focused) {
        paint_box(canvas, rect, CORNER, color_fade(PALETTE_ACCENT, 0.14F));
        paint_box(canvas, (Rect){rect.x, rect.y, 4, rect.height}, 2, PALETTE_ACCENT);
        draw_chevron(canvas, vec2(rect.x + rect.width - 22, middle), 1, PALETTE_ACCENT);
    }
    label_draw(canvas, vec2(rect.x + 22, middle), style, row->cells[0]);
}

static void draw_button(Canvas *canvas, const Row *row, bool focused)
{
    LabelStyle style = row_style(focused, row->rect.width - 2 * ROW_PADDING);
    style.align = ALIGN_CENTRE;
    if (row->tone == TONE_PLAIN) {
        draw_plate(canvas, row->rect, focused);
    } else {
        Color tint = row->tone == TONE_WARNING ? PALETTE_WARNING : PALETTE_ACCENT;
        paint_box(canvas, row->rect, CORNER, color_fade(tint, focused ? 1 : 0.14F));
        style.color = focused ? PALETTE_NIGHT : tint;
        style.bold = true;
    }
    label_draw(canvas, rect_centre(row->rect), style, row->cells[0]);
}

static void draw_cells(Canvas *canvas, const Form *form, const Row *row, LabelStyle style)
{
    Rect inner = rect_inset(row->rect, ROW_PADDING);
    if (row->kind == ROW_LINE && form_stacks_cells(row->rect.width)) {
        const float y = row->rect.y + 17;
        style.bold = true;
        label_draw(canvas, vec2(inner.x, y), style, row->cells[0]);
        label_draw(canvas, vec2(inner.x + inner.width, y),
                   (LabelStyle){14, PALETTE_ACCENT, .align = ALIGN_RIGHT},
                   form->column_count > 2 ? row->cells[1] : "");
        label_draw_wrapped(canvas, vec2(inner.x, y + 21), form_note_style(TONE_QUIET, inner.width),
                           row->cells[form->column_count - 1]);
        return;
    }
    for (int i = 0; i < form->column_count; i++) {
        float start = form->column_starts[i];
        float end = i + 1 < form->column_count ? form->column_starts[i + 1] - 0.012F : 1;
        style.max_width = (end - start) * inner.width;
        label_draw(canvas, vec2(inner.x + start * inner.width, rect_centre(inner).y), style,
                   row->cells[i]);
    }
}

static void draw_stepper(Canvas *canvas, const Row *row, bool focused)
{
    Rect value = row_value_rect(row);
    Vec2 centre = rect_centre(value);
    LabelStyle style = {value.width < 220 ? 14 : 16, PALETTE_TEXT, ALIGN_CENTRE, .bold = true,
                        .max_width = value.width - 50};
    Color arrows = focused ? PALETTE_ACCENT : PALETTE_TEXT_DIM;
    draw_chevron(canvas, vec2(value.x + 15, centre.y), -1, arrows);
    draw_chevron(canvas, vec2(value.x + value.width - 15, centre.y), 1, arrows);
    label_draw(canvas, centre, style, row->cells[1]);
}

static void draw_toggle(Canvas *canvas, const Row *row)
{
    Rect value = row_value_rect(row);
    bool on = row->fraction > 0;
    Vec2 centre = vec2(value.x + value.width - 31, rect_centre(value).y);
    LabelStyle style = {15, on ? PALETTE_TEXT : PALETTE_TEXT_DIM, .align = ALIGN_RIGHT};
    paint_box(canvas, rect_around(centre, 42, 22), 11, on ? PALETTE_ACCENT : PALETTE_PANEL_EDGE);
    paint_disc(canvas, vec2(centre.x + (on ? 10.0F : -10.0F), centre.y), 8,
               on ? PALETTE_PANEL : PALETTE_TEXT_DIM);
    label_draw(canvas, vec2(centre.x - 32, centre.y), style, row->cells[1]);
}

static void draw_slider(Canvas *canvas, const Row *row)
{
    Rect value = row_value_rect(row);
    Rect track = row_slider_track(row);
    float middle = rect_centre(track).y;
    LabelStyle style = {16, PALETTE_TEXT, ALIGN_RIGHT, .bold = true};
    panel_draw_bar(canvas, track, row->fraction, PALETTE_ACCENT);
    paint_disc(canvas, vec2(track.x + track.width * row->fraction, middle), 8, PALETTE_TEXT);
    label_draw(canvas, vec2(value.x + value.width - 10, middle), style, row->cells[1]);
}

static void draw_progress(Canvas *canvas, const Row *row, float clock_s)
{
    Rect track = {row->rect.x, row->rect.y + 4, row->rect.width, 6};
    panel_draw_bar(canvas, track, maxf(row->fraction, 0), PALETTE_ACCENT);
    if (row->fraction < 0) {
        track.x += track.width * 0.75F * (0.5F - 0.5F * cosf(clock_s * 3));
        track.width *= 0.25F;
        paint_box(canvas, track, 3, PALETTE_ACCENT);
    }
}

static void draw_setting(Canvas *canvas, const Row *row, bool focused, float clock_s)
{
    Rect rect = row->rect;
    Rect value = row_value_rect(row);
    draw_plate(canvas, rect, focused);
    LabelStyle style = row_style(focused, value.x - rect.x - ROW_PADDING);
    style.size = rect.width < 400 ? 14 : style.size;
    label_draw(canvas, vec2(rect.x + ROW_PADDING, rect_centre(rect).y), style, row->cells[0]);
    if (row->kind == ROW_STEPPER) {
        draw_stepper(canvas, row, focused);
    } else if (row->kind == ROW_TOGGLE) {
        draw_toggle(canvas, row);
    } else if (row->kind == ROW_SLIDER) {
        draw_slider(canvas, row);
    } else {
        field_draw(canvas, value, row->field,
                   (FieldLook){row->cells[1], row->secret, focused, clock_s});
    }
}

/* `clock_s` drives the caret's blink and the progress bar's sweep. */
static void draw_row(Canvas *canvas, const Form *form, const Row *row, float clock_s)
{
    /* A finger has no focus to move, so only a field and the main choice stand out. */
    bool focused = row == form_focused_row(form);
    if (form->by_touch && row->kind != ROW_FIELD && form->style != FORM_TITLE_PAGE) {
        focused = row->kind == ROW_BUTTON && row->tone == TONE_STRONG;
    }
    if (row->kind == ROW_PICTURE) {
        row->paint(canvas, row->rect, row->subject);
    } else if (row->kind == ROW_NOTE) {
        label_draw_wrapped(canvas, vec2(row->rect.x, row->rect.y + 16),
                           form_note_style(row->tone, row->rect.width), row->text);
    } else if (row->kind == ROW_PROGRESS) {
        draw_progress(canvas, row, clock_s);
    } else if (row->kind == ROW_HEADINGS) {
        draw_cells(canvas, form, row, (LabelStyle){13, PALETTE_TEXT_DIM, .bold = true});
    } else if (row->kind == ROW_LINE || row->kind == ROW_ENTRY) {
        draw_plate(canvas, row->rect, focused);
        draw_cells(canvas, form, row, row_style(focused, 0));
    } else if (row->kind != ROW_BUTTON) {
        draw_setting(canvas, row, focused, clock_s);
    } else if (form->style == FORM_TITLE_PAGE) {
        draw_title_page_button(canvas, row, focused);
    } else {
        draw_button(canvas, row, focused);
    }
}

static void draw_close_button(Canvas *canvas, Vec2 centre)
{
    for (int side = -1; side <= 1; side += 2) {
        Vec2 arm = {6, 6.0F * (float)side};
        paint_line(canvas, vec2_sub(centre, arm), vec2_add(centre, arm), 2, PALETTE_TEXT_DIM);
    }
}

static void draw_panel(Canvas *canvas, const Form *form)
{
    Rect body = form->body;
    Vec2 close = rect_centre(form_close_button(form));
    LabelStyle title = {form->compact ? 19 : 25, PALETTE_TEXT, .bold = true,
                        .max_width = body.width - 44};
    paint_box(canvas, form->panel, 14, color_fade(PALETTE_PANEL, 0.97F));
    paint_box_outline(canvas, form->panel, 14, 1, PALETTE_PANEL_EDGE);
    if (form_close_button(form).width > 0) {
        label_draw(canvas, vec2(body.x, close.y), title, form->title);
        draw_close_button(canvas, close);
    }
}

static void draw_scroll_bar(Canvas *canvas, const Form *form)
{
    Rect track = {form->body.x + form->body.width + (form->compact ? 5.0F : 11.0F), form->body.y, 5,
                  form->body.height - 4};
    float per_row = track.height / (float)form->row_count;
    Rect thumb = {track.x, track.y + per_row * (float)form->first_shown, track.width,
                  per_row * (float)form->shown_count};
    paint_box(canvas, track, 2.5F, PALETTE_PANEL_RAISED);
    paint_box(canvas, thumb, 2.5F, PALETTE_TEXT_DIM);
}

static void draw_hints(Canvas *canvas, const Form *form, bool on_pad)
{
    const KeyHint hints[] = {{on_pad ? "D-pad" : "Arrows", "Move"},
                             {on_pad ? "A" : "Enter", "Choose"},
                             {on_pad ? "B" : "Esc", "Back"}};
    Vec2 screen = canvas_size(canvas);
    int choices = 0;
    for (int i = 0; i < form->row_count; i++) {
        choices += row_takes_focus(&form->rows[i]);
    }
    if (form->style == FORM_TITLE_PAGE) {
        key_hints_draw(canvas, vec2(form->body.x, screen.y - 36), ALIGN_LEFT, hints, 2);
    } else if (choices > 0) {
        int first = choices > 1 ? 0 : 1;
        key_hints_draw(canvas, vec2(screen.x / 2, form->panel.y + form->panel.height + 24),
                       ALIGN_CENTRE, hints + first, 3 - first);
    }
}

void form_draw(Canvas *canvas, const Form *form, float age_s, bool on_pad)
{
    if (form->row_count == 0) {
        return;
    }
    float arrival = minf(age_s / ARRIVAL_S, 1);
    if (form->style != FORM_TITLE_PAGE) {
        scrim_draw(canvas, 0.62F);
        canvas_set_opacity(canvas, arrival);
        draw_panel(canvas, form);
    }
    for (int i = 0; i < form->shown_count; i++) {
        draw_row(canvas, form, &form->rows[form->first_shown + i], age_s);
    }
    if (form->shown_count < form->row_count) {
        draw_scroll_bar(canvas, form);
    }
    const Row *focused = form_focused_row(form);
    if (focused != NULL && form->help.height > 0) {
        label_draw_wrapped(canvas, vec2(form->help.x, form->help.y + 16),
                           form_note_style(TONE_QUIET, form->help.width), focused->text);
    }
    if (!form->compact && !form->by_touch) {
        draw_hints(canvas, form, on_pad);
    }
    canvas_set_opacity(canvas, 1);
}
