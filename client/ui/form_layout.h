/* Where the parts of a form go, and what keys, a gamepad and the mouse then do to them. */
#pragma once

#include "client/canvas/label.h"
#include "client/input/menu_keys.h"
#include "client/ui/form.h"

#define ROW_PADDING 16.0F

/* Places the panel and as many rows as fit, scrolled so that the focus shows. */
void form_layout(Form *form, Canvas *canvas);

/* The right-hand part of a row, which holds its value. */
Rect row_value_rect(const Row *row);
/* Whether a table is too narrow for a line's last cell to stand beside the others. */
static inline bool form_stacks_cells(float width)
{
    return width < 800;
}

Rect row_slider_track(const Row *row);
Rect form_close_button(const Form *form);

LabelStyle form_note_style(Tone tone, float width);

/* These two may move the focus, and return the gesture to describe the form with. */
Gesture form_read_key(Form *form, MenuKey key);

/* `key` is what the event means to a menu, and `pointer` is in layout units. */
Gesture form_read_event(Form *form, const PlatformEvent *event, MenuKey key, Vec2 pointer);
