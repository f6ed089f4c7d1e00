/* A line of key caps, each with what it does. */
#pragma once

#include "client/canvas/label.h"

typedef struct {
    const char *key;
    const char *meaning;
} KeyHint;

void key_hints_draw(Canvas *canvas, Vec2 at, Align align, const KeyHint *hints, int count);
