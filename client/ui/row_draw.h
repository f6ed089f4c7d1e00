/* How each kind of row looks. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/ui/form.h"

/* `clock_s` drives the caret's blink and the progress bar's sweep. */
void row_draw(Canvas *canvas, const Form *form, const Row *row, float clock_s);
