/* A line that shows over everything for a few seconds, and asks for no answer. */
#pragma once

#include "client/canvas/canvas.h"

typedef struct {
    char text[320];
    float left_s;
} Toast;

void toast_show(Toast *toast, const char *text);
void toast_hide(Toast *toast);
void toast_update(Toast *toast, float elapsed_s);
void toast_draw(const Toast *toast, Canvas *canvas);
