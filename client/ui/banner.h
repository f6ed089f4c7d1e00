/* A sentence on a plate across the middle of the screen. */
#pragma once

#include "client/render/canvas.h"

#define BANNER_NO_PROGRESS (-1.0F)

void banner_draw(Canvas *canvas, float top, const char *text, float progress);
