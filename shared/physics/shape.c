#include "shared/physics/shape.h"

#include "shared/math/scalar.h"

TurnedBox turned_box_make(Vec2 centre, Vec2 size, float facing_deg)
{
    return (TurnedBox){centre, vec2_scale(size, 0.5F), vec2_from_angle(1, facing_deg)};
}

TurnedBox turned_box_from_box(Box box)
{
    Vec2 half_size = vec2_scale(vec2_sub(box.max, box.min), 0.5F);
    return (TurnedBox){vec2_add(box.min, half_size), half_size, {1, 0}};
}

void turned_box_corners(TurnedBox box, Vec2 corners[4])
{
    static const Vec2 SIGNS[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 4; i++) {
        Vec2 local = vec2(SIGNS[i].x * box.half_size.x, SIGNS[i].y * box.half_size.y);
        corners[i] = vec2_add(box.centre, vec2_from_frame(local, box.axis));
    }
}

Gap turned_box_gap(TurnedBox box, Vec2 point)
{
    Vec2 local = vec2_to_frame(vec2_sub(point, box.centre), box.axis);
    Vec2 beyond = vec2(fabsf(local.x) - box.half_size.x, fabsf(local.y) - box.half_size.y);
    Gap gap = beyond.x >= beyond.y ? (Gap){beyond.x, {1, 0}} : (Gap){beyond.y, {0, 1}};
    if (beyond.x > 0 && beyond.y > 0) {
        gap = (Gap){vec2_length(beyond), vec2_normalize(beyond)};
    }
    Vec2 normal = vec2(copysignf(gap.normal.x, local.x), copysignf(gap.normal.y, local.y));
    return (Gap){gap.distance, vec2_from_frame(normal, box.axis)};
}

bool placed_mask_contains(PlacedMask mask, Vec2 point)
{
    Vec2 corner = box_around(mask.centre, mask.size_m / 2).min;
    Vec2 pixel = vec2_scale(vec2_sub(point, corner), PIXEL_MASK_SIDE / mask.size_m);
    return pixel_mask_at(mask.pixels, floor_to_int(pixel.x), floor_to_int(pixel.y));
}

static Box turned_box_bounds(TurnedBox box)
{
    Vec2 axis = vec2(fabsf(box.axis.x), fabsf(box.axis.y));
    Vec2 reach = vec2(vec2_dot(axis, box.half_size), vec2_dot(vec2(axis.y, axis.x), box.half_size));
    return (Box){vec2_sub(box.centre, reach), vec2_add(box.centre, reach)};
}

Box shape_bounds(Shape shape)
{
    switch (shape.kind) {
    case SHAPE_CIRCLE:
        return box_around(shape.circle.centre, shape.circle.radius);
    case SHAPE_TURNED_BOX:
        return turned_box_bounds(shape.turned_box);
    case SHAPE_MASK:
        return box_around(shape.mask.centre, shape.mask.size_m / 2);
    case SHAPE_BOX:
        break;
    }
    return shape.box;
}
