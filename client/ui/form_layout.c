#include "client/ui/form_layout.h"

#include "client/render/palette.h"
#include "shared/math/scalar.h"

#define ROW_GAP 4.0F
#define HELP_HEIGHT 58.0F
#define TAP_SLOP 10.0F
#define SCROLL_STEP 40.0F

/* What lies round the rows. */
typedef struct {
    float margin;
    float padding;
    float header;
    float help;
} Trim;

LabelStyle form_note_style(Tone tone, float width)
{
    const Color colors[] = {PALETTE_TEXT, PALETTE_TEXT_DIM, PALETTE_ACCENT, PALETTE_WARNING};
    return (LabelStyle){.size = tone == TONE_QUIET || width < 340 ? 14 : 16,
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
    case ROW_PICTURE:
        return row->fraction + ROW_GAP;
    case ROW_LINE:
        return 36 + ROW_GAP +
               (form_stacks_cells(width)
                    ? label_wrapped_height(canvas,
                                           form_note_style(TONE_QUIET, width - 2 * ROW_PADDING),
                                           row->cells[form->column_count - 1])
                    : 0);
    case ROW_ENTRY:
        return (form->by_touch ? 44.0F : 36.0F) + ROW_GAP;
    default:
        return (form->style == FORM_TITLE_PAGE && !form->compact ? 48.0F
                : form->by_touch                                 ? 44.0F
                                                                 : 40.0F) +
               ROW_GAP;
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

/* An on-screen keyboard may leave room for little more than the field. */
static Trim trim_of(const Form *form, Vec2 screen)
{
    const float help = has_help(form) && screen.y > 480 && !form->by_touch ? HELP_HEIGHT : 0;
    return form->compact ? (Trim){6, 14, screen.y > 240 ? 56 : 10, help} : (Trim){48, 28, 76, help};
}

static void place_frame(Form *form, Vec2 screen, float width, float rows_height)
{
    Trim trim = trim_of(form, screen);
    const bool is_title = form->style == FORM_TITLE_PAGE;
    trim.header = is_title && form->compact ? (screen.y > 480 ? 130 : 84) : trim.header;
    float trim_height = trim.header + (trim.help > 0 ? trim.help + 16 : trim.padding);
    float height = minf(rows_height + trim_height, screen.y - 2 * trim.margin);
    form->panel = rect_around(vec2_scale(screen, 0.5F), width + 2 * trim.padding, height);
    if (is_title) {
        form->panel.x = trim.margin;
        form->panel.y += form->compact ? 0 : 50;
    }
    Rect body = {form->panel.x + trim.padding, form->panel.y + trim.header, width,
                 height - trim_height};
    form->header = (Rect){body.x, form->panel.y, width, trim.header};
    form->body = body;
    form->help = (Rect){body.x, body.y + body.height + 8, width, trim.help};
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
    /* A page of text opens at its top, though its one button is at the foot. */
    const bool is_text = form->focus_key == 0 && form->focus == last;
    if (!form->scrolled_by_hand && !is_text && form_focused_row(form) != NULL) {
        int least = first_showing(pitches, min_int(form->focus + 1, last), room);
        form->first_shown = min_int(max_int(form->first_shown, least), form->focus - 1);
        form->first_shown = max_int(form->first_shown, first_showing(pitches, form->focus, room));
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
    const Vec2 screen = canvas_size(canvas);
    form->compact = canvas_size_is_compact(screen);
    const Trim trim = trim_of(form, screen);
    const float width = minf(widths[form->style], screen.x - 2 * (trim.margin + trim.padding));
    const float tallest =
        screen.y - 2 * trim.margin - trim.header - (trim.help > 0 ? trim.help + 16 : trim.padding);
    float pitches[FORM_ROWS_MAX] = {0};
    float rows_height = 0;
    for (int i = 0; i < form->row_count; i++) {
        pitches[i] = minf(row_pitch(form, i, canvas, width), tallest);
        rows_height += pitches[i];
    }
    place_frame(form, screen, width, rows_height);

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
    float label_width = minf(rect.width * (row->kind == ROW_TOGGLE ? 0.7F : 0.42F),
                             rect.width < 400 && row->kind == ROW_FIELD ? 100 : 400);
    return (Rect){rect.x + label_width, rect.y + 5, rect.width - label_width - 6, rect.height - 10};
}

Rect row_slider_track(const Row *row)
{
    Rect value = row_value_rect(row);
    return (Rect){value.x + 12, rect_centre(value).y - 3, value.width - 68, 6};
}

Rect form_close_button(const Form *form)
{
    const Rect header = form->header;
    return header.height < 44
               ? (Rect){0}
               : rect_around(vec2(header.x + header.width - 16, header.y + header.height / 2 + 2),
                             44, 44);
}

enum { ROWS_PER_NOTCH = 2 };

static const Gesture nothing = {.kind = GESTURE_NONE};

static bool focus_is(const Form *form, RowKind kind)
{
    const Row *row = form_focused_row(form);
    return row != NULL && row->kind == kind;
}

/* Acting on a row also settles the focus on it. */
static Gesture on_focused_row(Form *form, Gesture gesture)
{
    if (form_focused_row(form) == NULL) {
        return nothing;
    }
    form_set_focus(form, form->focus);
    return gesture;
}

static void move_focus(Form *form, int step)
{
    if (form_focused_row(form) == NULL) {
        return;
    }
    int row = form->focus;
    do {
        row = (row + step + form->row_count) % form->row_count;
    } while (!row_takes_focus(&form->rows[row]));
    form->scrolled_by_hand = row == form->focus;
    form->first_shown += form->scrolled_by_hand ? step * ROWS_PER_NOTCH : 0;
    form_set_focus(form, row);
}

Gesture form_read_key(Form *form, MenuKey key)
{
    switch (key) {
    case MENU_KEY_UP:
    case MENU_KEY_DOWN:
        move_focus(form, key == MENU_KEY_UP ? -1 : 1);
        return nothing;
    case MENU_KEY_LEFT:
    case MENU_KEY_RIGHT:
        return on_focused_row(form, (Gesture){GESTURE_STEP, .step = key == MENU_KEY_LEFT ? -1 : 1});
    case MENU_KEY_CHOOSE:
        return on_focused_row(form, (Gesture){.kind = GESTURE_CHOOSE});
    case MENU_KEY_BACK:
        return (Gesture){.kind = GESTURE_BACK};
    default:
        return nothing;
    }
}

/* False if the pointer is on no row that can take the focus. */
static bool focus_under(Form *form, Vec2 pointer)
{
    for (int i = 0; i < form->row_count; i++) {
        if (row_takes_focus(&form->rows[i]) && rect_contains(form->rows[i].rect, pointer)) {
            form_set_focus(form, i);
            form->scrolled_by_hand = true;
            return true;
        }
    }
    return false;
}

static Gesture slide_to(const Row *row, Vec2 pointer)
{
    Rect track = row_slider_track(row);
    return (Gesture){GESTURE_SLIDE, .fraction = clampf((pointer.x - track.x) / track.width, 0, 1)};
}

static Gesture click(Form *form, Vec2 pointer)
{
    if (form->style != FORM_TITLE_PAGE && rect_contains(form_close_button(form), pointer)) {
        return (Gesture){.kind = GESTURE_BACK};
    }
    if (!focus_under(form, pointer)) {
        return nothing;
    }
    const Row *row = form_focused_row(form);
    Rect value = row_value_rect(row);
    bool on_value = pointer.x >= value.x;
    switch (row->kind) {
    case ROW_FIELD:
        return nothing;
    case ROW_STEPPER:
        return (Gesture){GESTURE_STEP,
                         .step = on_value && pointer.x < value.x + value.width / 3 ? -1 : 1};
    case ROW_SLIDER:
        form->dragging = on_value;
        return on_value ? slide_to(row, pointer) : nothing;
    default:
        return (Gesture){.kind = GESTURE_CHOOSE};
    }
}

static Gesture hover(Form *form, const PlatformEvent *motion, Vec2 pointer)
{
    form->dragging = form->dragging && motion->down;
    if (form->dragging && focus_is(form, ROW_SLIDER)) {
        return slide_to(form_focused_row(form), pointer);
    }
    if (motion->moved) {
        focus_under(form, pointer);
    }
    return nothing;
}

/* A finger chooses as it lifts, so that it can scroll instead. */
static Gesture touch(Form *form, const PlatformEvent *event, Vec2 pointer)
{
    if (platform_event_is_touch(event)) {
        form->finger_is_down = true;
        form->finger_has_moved = form->dragging = false;
        form->finger = pointer;
        return nothing;
    }
    if (!form->finger_is_down) {
        return nothing;
    }
    const Vec2 moved = vec2_sub(pointer, form->finger);
    if (!form->finger_has_moved && vec2_length(moved) > TAP_SLOP) {
        form->finger_has_moved = true;
        form->dragging = fabsf(moved.x) > fabsf(moved.y) && focus_under(form, form->finger) &&
                         focus_is(form, ROW_SLIDER);
    }
    form->finger_is_down = event->down;
    if (form->dragging) {
        return slide_to(form_focused_row(form), pointer);
    }
    const int rows = (int)(moved.y / SCROLL_STEP);
    form->first_shown -= rows;
    form->finger.y += (float)rows * SCROLL_STEP;
    form->scrolled_by_hand |= rows != 0;
    const Gesture tap = event->down || form->finger_has_moved ? nothing : click(form, pointer);
    /* The keyboard is about to take half of the screen, and the field must stay in sight. */
    form->scrolled_by_hand &= form->finger_has_moved || !focus_is(form, ROW_FIELD);
    return tap;
}

static bool is_typing(const PlatformEvent *event, MenuKey key)
{
    bool stays_in_row = key == MENU_KEY_NONE || key == MENU_KEY_LEFT || key == MENU_KEY_RIGHT;
    return event->kind == PLATFORM_TEXT ||
           (event->kind == PLATFORM_KEY && event->down && stays_in_row);
}

Gesture form_read_event(Form *form, const PlatformEvent *event, MenuKey key, Vec2 pointer)
{
    if (focus_is(form, ROW_FIELD) && is_typing(event, key)) {
        return on_focused_row(form, (Gesture){GESTURE_TYPE, .typing = event});
    }
    switch (event->kind) {
    case PLATFORM_MOUSE_MOTION:
        return hover(form, event, pointer);
    case PLATFORM_MOUSE_BUTTON:
        return event->down && event->code == MOUSE_LEFT ? click(form, pointer) : nothing;
    case PLATFORM_TOUCH:
        return touch(form, event, pointer);
    case PLATFORM_WHEEL:
        form->first_shown -= event->code * ROWS_PER_NOTCH;
        form->scrolled_by_hand = true;
        return nothing;
    default:
        return form_read_key(form, key);
    }
}
