/* The dark, edged plate that menus and the HUD write on. */
#pragma once

#include "client/canvas/paint.h"

void panel_draw(Canvas *canvas, Rect rect);

/* A track, filled from the left by `fraction`. */
void panel_draw_bar(Canvas *canvas, Rect rect, float fraction, Color color);
