/* Upright rectangles, for layout. */
#pragma once

#include "shared/math/vec2.h"

typedef struct {
    float x, y, width, height;
} Rect;

static inline Rect rect_around(Vec2 centre, float width, float height)
{
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline Vec2 rect_centre(Rect rect)
{
    return vec2(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

/* Smaller by `margin` on every side. A negative margin grows it. */
static inline Rect rect_inset(Rect rect, float margin)
{
    return (Rect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                  rect.height - 2 * margin};
}

static inline bool rect_contains(Rect rect, Vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}
