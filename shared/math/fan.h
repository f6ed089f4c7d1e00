/* The ground that an eye sees, as the borrowed points of its outline. Each two neighbours make a
 * triangle with the eye. */
#pragma once

#include "shared/math/vec2.h"

typedef struct {
    Vec2 eye;
    const Vec2 *points;
    int count;
} Fan;
