/* Slow, obvious geometry in double precision, which shares no code with the real thing. Everything
 * is a signed distance, negative inside, so a test can tell a wrong answer from a near thing. */
#pragma once

#include <math.h>

#include "shared/physics/terrain.h"

static inline double slow_segment_distance(double x, double y, const double a[2], const double b[2])
{
    double dx = b[0] - a[0];
    double dy = b[1] - a[1];
    double t = fmin(1, fmax(0, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy)));
    return hypot(a[0] + t * dx - x, a[1] + t * dy - y);
}

static inline void slow_box_corner(TurnedBox box, int index, double corner[2])
{
    double along = (index % 4 == 0 || index % 4 == 3 ? -1.0 : 1.0) * box.half_size.x;
    double across = (index % 4 < 2 ? -1.0 : 1.0) * box.half_size.y;
    corner[0] = box.centre.x + along * box.axis.x - across * box.axis.y;
    corner[1] = box.centre.y + along * box.axis.y + across * box.axis.x;
}

static inline double slow_box_distance(TurnedBox box, Vec2 point)
{
    double nearest = INFINITY;
    bool inside = true;
    for (int i = 0; i < 4; i++) {
        double a[2];
        double b[2];
        slow_box_corner(box, i, a);
        slow_box_corner(box, i + 1, b);
        nearest = fmin(nearest, slow_segment_distance(point.x, point.y, a, b));
        inside &= (b[0] - a[0]) * (point.y - a[1]) > (b[1] - a[1]) * (point.x - a[0]);
    }
    return inside ? -nearest : nearest;
}

static inline double slow_circle_distance(Circle circle, Vec2 point)
{
    return hypot((double)point.x - circle.centre.x, (double)point.y - circle.centre.y) -
           circle.radius;
}

/* To the nearest thing that stops that kind of ray. Tiles count only within 1 m. */
static inline double slow_terrain_distance(const Terrain *terrain, Vec2 point, RayKind kind)
{
    double nearest = 1;
    for (int i = 0; i < 9; i++) {
        int x = (int)floorf(point.x) + i % 3 - 1;
        int y = (int)floorf(point.y) + i / 3 - 1;
        Tile tile = tile_grid_at(terrain_tiles(terrain), x, y);
        if (tile == TILE_WALL || (tile == TILE_LOW_WALL && kind == RAY_WALK)) {
            TurnedBox box = {tile_centre(x, y), {0.5F, 0.5F}, {1, 0}};
            nearest = fmin(nearest, slow_box_distance(box, point));
        }
    }
    for (int i = 0; i < terrain_obstacle_count(terrain); i++) {
        const Obstacle *obstacle = terrain_obstacle(terrain, i);
        if (obstacle->kind == OBSTACLE_CRATE) {
            nearest = fmin(nearest, slow_box_distance(obstacle->box, point));
        } else if (kind != RAY_SIGHT) {
            nearest = fmin(nearest, slow_circle_distance(obstacle->circle, point));
        }
    }
    return nearest;
}

/* The least distance along a line, to within 5 mm. It stops once it is 2 cm inside something. */
static inline double slow_line_clearance(const Terrain *terrain, Vec2 from, Vec2 to, RayKind kind)
{
    double length = hypot((double)to.x - from.x, (double)to.y - from.y);
    double least = slow_terrain_distance(terrain, to, kind);
    double along = 0;
    while (along < length && least > -0.02) {
        Vec2 point = vec2_lerp(from, to, (float)(along / length));
        double distance = slow_terrain_distance(terrain, point, kind);
        least = fmin(least, distance);
        along += fmax(distance - least, 0.005);
    }
    return least;
}
