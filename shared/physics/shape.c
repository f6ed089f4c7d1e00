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

static TurnedBox as_turned_box(Shape box)
{
    return box.kind == SHAPE_BOX ? turned_box_from_box(box.box) : box.turned_box;
}

/* Whether one of a's two axes has a gap between the boxes' shadows on it. */
static bool own_axis_separates(TurnedBox a, TurnedBox b)
{
    TurnedBox in_frame_of_a = {
        .centre = vec2_to_frame(vec2_sub(b.centre, a.centre), a.axis),
        .half_size = b.half_size,
        .axis = vec2_to_frame(b.axis, a.axis),
    };
    Box own = {vec2_scale(a.half_size, -1), a.half_size};
    return !box_overlaps(own, shape_bounds(shape_turned_box(in_frame_of_a)));
}

/* Neither is a mask. */
static bool convex_shapes_overlap(Shape one, Shape other)
{
    Shape a = one.kind <= other.kind ? one : other;
    Shape b = one.kind <= other.kind ? other : one;
    if (b.kind == SHAPE_CIRCLE) {
        return vec2_within(a.circle.centre, b.circle.centre, a.circle.radius + b.circle.radius);
    }
    if (a.kind == SHAPE_CIRCLE) {
        return turned_box_gap(as_turned_box(b), a.circle.centre).distance <= a.circle.radius;
    }
    if (b.kind == SHAPE_BOX) {
        return box_overlaps(a.box, b.box);
    }
    return !own_axis_separates(as_turned_box(a), b.turned_box) &&
           !own_axis_separates(b.turned_box, as_turned_box(a));
}

/* Walks a mask as boxes, one for each unbroken run of pixels in a row. */
typedef struct {
    PlacedMask mask;
    int y, last_y;
    uint64_t pixels_left; /* In row y. */
} Runs;

static Runs runs_near(PlacedMask mask, Box area)
{
    float top = mask.centre.y - mask.size_m / 2;
    float pixels_per_m = PIXEL_MASK_SIDE / mask.size_m;
    int first_y = max_int(floor_to_int((area.min.y - top) * pixels_per_m) - 1, 0);
    int last_y = min_int(floor_to_int((area.max.y - top) * pixels_per_m) + 1, PIXEL_MASK_SIDE - 1);
    return (Runs){mask, first_y - 1, last_y, 0};
}

static bool runs_next(Runs *runs, Shape *run)
{
    while (runs->pixels_left == 0) {
        if (++runs->y > runs->last_y) {
            return false;
        }
        runs->pixels_left = runs->mask.pixels->rows[runs->y];
    }
    int first_x = __builtin_ctzll(runs->pixels_left);
    /* Adding the run's lowest bit carries through it, and leaves one bit just past its end. */
    uint64_t carried = runs->pixels_left + (UINT64_C(1) << first_x);
    int end_x = carried == 0 ? PIXEL_MASK_SIDE : __builtin_ctzll(carried);
    runs->pixels_left &= carried;

    Vec2 corner = box_around(runs->mask.centre, runs->mask.size_m / 2).min;
    float pixel_m = runs->mask.size_m / PIXEL_MASK_SIDE;
    Vec2 min = vec2_add_scaled(corner, vec2((float)first_x, (float)runs->y), pixel_m);
    Vec2 max = vec2_add_scaled(corner, vec2((float)end_x, (float)runs->y + 1), pixel_m);
    *run = shape_box((Box){min, max});
    return true;
}

static bool mask_overlaps(PlacedMask mask, Shape other)
{
    Box bounds = shape_bounds(other);
    if (!box_overlaps(shape_bounds(shape_mask(mask)), bounds)) {
        return false;
    }
    Runs runs = runs_near(mask, bounds);
    for (Shape run; runs_next(&runs, &run);) {
        if (shape_overlaps(run, other)) {
            return true;
        }
    }
    return false;
}

bool shape_overlaps(Shape a, Shape b)
{
    if (a.kind == SHAPE_MASK) {
        return mask_overlaps(a.mask, b);
    }
    if (b.kind == SHAPE_MASK) {
        return mask_overlaps(b.mask, a);
    }
    return convex_shapes_overlap(a, b);
}

int compound_touched_part(const Compound *compound, Shape shape)
{
    for (int part = 0; part < compound->part_count; part++) {
        if (shape_overlaps(compound->parts[part], shape)) {
            return part;
        }
    }
    return COMPOUND_NO_PART;
}
