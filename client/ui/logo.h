/* The game's name on the title page, over a shade that keeps the menu readable. */
#pragma once

#include "client/canvas/canvas.h"

/* `at` is the left end of the name's middle line. */
void logo_draw(Canvas *canvas, Vec2 at, float scale, float clock_s);
