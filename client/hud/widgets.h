/* Pieces and wording that several elements of the HUD share. */
#pragma once

#include "client/canvas/label.h"
#include "client/canvas/rect.h"
#include "shared/game/view.h"

/* Small spaced capitals, for headings. */
LabelStyle widget_heading(Color color, Align align);

/* A button's name on a key cap, whose left side is at `at`. Returns its width, which is zero
 * for a button with no name. */
float widget_key(Canvas *canvas, Vec2 at, const char *name);

/* A key cap and what it does, centred on a plate. */
void widget_prompt(Canvas *canvas, Rect area, const char *button, const char *text);

/* A band of shade that fades out to both sides, to set text off from the world. */
void widget_shade(Canvas *canvas, Rect area, float opacity);

/* Rounded up. Negative when no clock runs. */
int widget_seconds_left(const View *view);

typedef struct {
    char text[64];
} Capitals;

/* For the names in the content tables, which are ASCII. */
Capitals widget_capitals(const char *name);
