#include "client/ui/form_input.h"

#include "client/ui/form_layout.h"
#include "shared/math/scalar.h"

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
    form_set_focus(form, row);
    form->scrolled_by_hand = false;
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

static Gesture hover(Form *form, const SDL_MouseMotionEvent *motion, Vec2 pointer)
{
    form->dragging = form->dragging && (motion->state & SDL_BUTTON_LMASK);
    if (form->dragging && focus_is(form, ROW_SLIDER)) {
        return slide_to(form_focused_row(form), pointer);
    }
    /* A window that opens under a resting mouse reports a motion of nothing. */
    if (motion->xrel != 0 || motion->yrel != 0) {
        focus_under(form, pointer);
    }
    return nothing;
}

static bool is_typing(const SDL_Event *event, MenuKey key)
{
    bool stays_in_row = key == MENU_KEY_NONE || key == MENU_KEY_LEFT || key == MENU_KEY_RIGHT;
    return event->type == SDL_TEXTINPUT || (event->type == SDL_KEYDOWN && stays_in_row);
}

Gesture form_read_event(Form *form, const SDL_Event *event, MenuKey key, Vec2 pointer)
{
    if (focus_is(form, ROW_FIELD) && is_typing(event, key)) {
        return on_focused_row(form, (Gesture){GESTURE_TYPE, .typing = event});
    }
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return hover(form, &event->motion, pointer);
    case SDL_MOUSEBUTTONDOWN:
        return event->button.button == SDL_BUTTON_LEFT ? click(form, pointer) : nothing;
    case SDL_MOUSEWHEEL:
        form->first_shown -= event->wheel.y * ROWS_PER_NOTCH;
        form->scrolled_by_hand = true;
        return nothing;
    default:
        return form_read_key(form, key);
    }
}
