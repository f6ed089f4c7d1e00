/* Light spread from an eye over the ground that it sees. */
#pragma once

#include "client/canvas/canvas.h"

/* The points of an Outline, borrowed. */
typedef struct {
    Vec2 eye;
    const Vec2 *points;
    int count;
} Fan;

/* The light's colour at one distance from the eye. */
typedef struct {
    float radius_m;
    Color color;
} FanStop;

/* Shades from `inner` at the eye through `middle` to `outer`, and stops at outer's radius. */
void fan_fill(Canvas *canvas, Fan fan, Color inner, FanStop middle, FanStop outer);

/* Whether two neighbouring points lie on one ray, so that the side between them is the edge of a
 * shadow, and not a wall or the end of the range. */
bool fan_is_shadow_edge(Fan fan, int first);
