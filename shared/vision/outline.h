/* The ground that a cone sees, as a polygon to draw. */
#pragma once

#include "shared/math/fan.h"
#include "shared/physics/terrain.h"
#include "shared/vision/cone.h"

enum { OUTLINE_POINTS_MAX = 1024 };

/* A fan: each two neighbouring points make a triangle with the eye. The points run toward greater
 * angles, from one edge of the cone to the other. Round a full circle, the ends meet. */
typedef struct {
    Vec2 eye;
    int count;
    Vec2 points[OUTLINE_POINTS_MAX];
} Outline;

/* Every point is where a sight ray ends, and rays pass both sides of each corner, so the polygon
 * is what the cone sees to within a centimetre. A view of more than about 250 corners loses
 * detail. */
void outline_trace(Outline *outline, const Terrain *terrain, Cone cone);

enum { OVERLAP_CORNERS_MAX = 6 };

typedef void OverlapVisitor(void *context, const Vec2 *corners, int count);

/* Visits the ground that both cover, as convex pieces that do not overlap one another. */
void fan_overlap(Fan a, Fan b, OverlapVisitor *visit, void *context);
