/* Where the parts of a form go. Drawing and the mouse both read these rectangles. */
#pragma once

#include "client/canvas/label.h"
#include "client/ui/form.h"

#define FORM_PADDING 28.0F
#define FORM_HEADER_HEIGHT 76.0F
#define ROW_PADDING 16.0F

/* Places the panel and as many rows as fit, scrolled so that the focus shows. */
void form_layout(Form *form, Canvas *canvas);

/* The right-hand part of a row, which holds its value. */
Rect row_value_rect(const Row *row);
Rect row_slider_track(const Row *row);
Rect form_close_button(const Form *form);

LabelStyle form_note_style(Tone tone, float width);
