#include "shared/game/map/polygon.h"

/* Rounding bends a straight run of corners by less than this sine. */
#define STRAIGHT 0.001F

bool polygon_contains(Polygon polygon, Vec2 point)
{
    bool inside = false;
    Vec2 from = polygon.corners[polygon.count - 1];
    for (int i = 0; i < polygon.count; i++) {
        Vec2 to = polygon.corners[i];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < lerpf(from.x, to.x, (point.y - from.y) / (to.y - from.y))) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

float polygon_depth(Polygon polygon, Vec2 point)
{
    float nearest_squared = INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        Vec2 from = polygon_corner(polygon, i - 1);
        Vec2 edge = vec2_sub(polygon.corners[i], from);
        float length_squared = vec2_length_squared(edge);
        float along =
            length_squared > 0 ? vec2_dot(vec2_sub(point, from), edge) / length_squared : 0;
        Vec2 nearest = vec2_add_scaled(from, edge, clampf(along, 0, 1));
        nearest_squared = minf(nearest_squared, vec2_distance_squared(point, nearest));
    }
    return polygon_contains(polygon, point) ? sqrtf(nearest_squared) : -sqrtf(nearest_squared);
}

float polygon_winding(Polygon polygon)
{
    float area = 0;
    for (int i = 2; i < polygon.count; i++) {
        area += vec2_cross(vec2_sub(polygon.corners[i - 1], polygon.corners[0]),
                           vec2_sub(polygon.corners[i], polygon.corners[0]));
    }
    return area < 0 ? -1 : 1;
}

bool polygon_corner_is_reflex(Polygon polygon, float winding, int index)
{
    Vec2 corner = polygon.corners[index];
    Vec2 arriving = vec2_direction(polygon_corner(polygon, index - 1), corner);
    Vec2 leaving = vec2_direction(corner, polygon_corner(polygon, index + 1));
    return winding * vec2_dot(vec2_perp(arriving), leaving) < -STRAIGHT;
}

Box polygon_bounds(Polygon polygon)
{
    Box bounds = box_around(polygon.corners[0], 0);
    for (int i = 1; i < polygon.count; i++) {
        Vec2 corner = polygon.corners[i];
        bounds.min = vec2(minf(bounds.min.x, corner.x), minf(bounds.min.y, corner.y));
        bounds.max = vec2(maxf(bounds.max.x, corner.x), maxf(bounds.max.y, corner.y));
    }
    return bounds;
}
