/* A text field on screen, slid along so that its caret always shows. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/rect.h"
#include "client/input/text_field.h"

typedef struct {
    const char *placeholder; /* Shown while it is empty. */
    bool secret;
    bool focused;
    float clock_s;
} FieldLook;

void field_draw(Canvas *canvas, Rect rect, const TextField *field, FieldLook look);
