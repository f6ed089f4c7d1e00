/* Draws a form that has been laid out. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/ui/form.h"

/* `age_s` is how long the form has been open. `on_pad` names a gamepad's buttons in the hints. */
void form_draw(Canvas *canvas, const Form *form, float age_s, bool on_pad);
