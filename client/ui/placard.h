/* A sentence on a plate across the middle of the screen. */
#pragma once

#include "client/canvas/canvas.h"

#define PLACARD_NO_PROGRESS (-1.0F)

void placard_draw(Canvas *canvas, float top, const char *text, float progress);
