#include "client/ui/form_draw.h"

#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "client/ui/form_layout.h"
#include "client/ui/key_hints.h"
#include "client/ui/row_draw.h"
#include "client/ui/veil.h"

#define ARRIVAL_S 0.14F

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
    LabelStyle title = {25, PALETTE_TEXT, .bold = true, .max_width = body.width - 44};
    paint_box(canvas, form->panel, 14, color_fade(PALETTE_PANEL, 0.97F));
    paint_box_outline(canvas, form->panel, 14, 1, PALETTE_PANEL_EDGE);
    label_draw(canvas, vec2(body.x, close.y), title, form->title);
    draw_close_button(canvas, close);
}

static void draw_scroll_bar(Canvas *canvas, const Form *form)
{
    Rect track = {form->body.x + form->body.width + 11, form->body.y, 5, form->body.height - 4};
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
        veil_draw(canvas, 0.62F);
        canvas_set_opacity(canvas, arrival);
        draw_panel(canvas, form);
    }
    for (int i = 0; i < form->shown_count; i++) {
        row_draw(canvas, form, &form->rows[form->first_shown + i], age_s);
    }
    if (form->shown_count < form->row_count) {
        draw_scroll_bar(canvas, form);
    }
    const Row *focused = form_focused_row(form);
    if (focused != NULL) {
        label_draw_wrapped(canvas, vec2(form->help.x, form->help.y + 16),
                           form_note_style(TONE_QUIET, form->help.width), focused->text);
    }
    draw_hints(canvas, form, on_pad);
    canvas_set_opacity(canvas, 1);
}
