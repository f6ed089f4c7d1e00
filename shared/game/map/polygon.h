/* A closed outline on the ground. It may be concave, and wind either way. */
#pragma once

#include "shared/physics/shape.h"

typedef struct {
    const Vec2 *corners; /* Borrowed. */
    int count;
} Polygon;

/* The indices go round in both directions. */
static inline Vec2 polygon_corner(Polygon polygon, int index)
{
    return polygon.corners[(index + polygon.count) % polygon.count];
}

/* By the even-odd rule. */
bool polygon_contains(Polygon polygon, Vec2 point);

/* The distance to the nearest edge: negative outside. */
float polygon_depth(Polygon polygon, Vec2 point);

/* 1 if vec2_perp of an edge points inward, and otherwise -1. */
float polygon_winding(Polygon polygon);

/* Whether the corner points into the polygon. */
bool polygon_corner_is_reflex(Polygon polygon, float winding, int index);

Box polygon_bounds(Polygon polygon);
