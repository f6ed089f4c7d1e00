/* The parts that screens draw outside a form, or share with one. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/label.h"
#include "client/canvas/rect.h"
#include "client/input/text_field.h"

typedef struct {
    const char *placeholder; /* Shown while it is empty. */
    bool secret;
    bool focused;
    float clock_s;
} FieldLook;

/* A text field, slid along so that its caret always shows. */
void field_draw(Canvas *canvas, Rect rect, const TextField *field, FieldLook look);

typedef struct {
    const char *key;
    const char *meaning;
} KeyHint;

/* A line of key caps, each with what it does. */
void key_hints_draw(Canvas *canvas, Vec2 at, Align align, const KeyHint *hints, int count);

#define STATUS_BANNER_NO_PROGRESS (-1.0F)

/* A sentence on a plate across the middle of the screen. */
void status_banner_draw(Canvas *canvas, float top, const char *text, float progress);

/* Darkens the whole screen. */
void scrim_draw(Canvas *canvas, float opacity);
