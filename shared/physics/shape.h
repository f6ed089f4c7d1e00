/* Flat shapes, and whether they overlap. Shapes that touch do overlap. */
#pragma once

#include <stdbool.h>

#include "shared/math/scalar.h"
#include "shared/math/vec2.h"
#include "shared/physics/pixel_mask.h"

typedef struct {
    Vec2 centre;
    float radius;
} Circle;

/* Its sides run along the axes. */
typedef struct {
    Vec2 min, max;
} Box;

typedef struct {
    Vec2 centre;
    Vec2 half_size;
    Vec2 axis; /* Where its own x axis points. Unit length. */
} TurnedBox;

/* A pixel mask stretched over a square of ground. It does not turn. */
typedef struct {
    const PixelMask *pixels; /* Borrowed. */
    Vec2 centre;
    float size_m;
} PlacedMask;

typedef enum { SHAPE_CIRCLE, SHAPE_BOX, SHAPE_TURNED_BOX, SHAPE_MASK } ShapeKind;

typedef struct {
    ShapeKind kind;
    union {
        Circle circle;
        Box box;
        TurnedBox turned_box;
        PlacedMask mask;
    };
} Shape;

enum { COMPOUND_PARTS_MAX = 4, COMPOUND_NO_PART = -1 };

/* A body of several parts, such as a fighter and a sword. */
typedef struct {
    Shape parts[COMPOUND_PARTS_MAX];
    int part_count;
} Compound;

static inline Box box_around(Vec2 centre, float reach)
{
    return (Box){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

static inline Box box_grow(Box box, float margin)
{
    return (Box){box_around(box.min, margin).min, box_around(box.max, margin).max};
}

static inline bool box_overlaps(Box a, Box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/* The bounds of a circle's whole way to `to`. */
static inline Box box_of_sweep(Circle circle, Vec2 to)
{
    Vec2 from = circle.centre;
    return (Box){{minf(from.x, to.x) - circle.radius, minf(from.y, to.y) - circle.radius},
                 {maxf(from.x, to.x) + circle.radius, maxf(from.y, to.y) + circle.radius}};
}

/* `size` is the whole width and height, before turning. */
TurnedBox turned_box_make(Vec2 centre, Vec2 size, float facing_deg);
TurnedBox turned_box_from_box(Box box);

/* In order round the box. */
void turned_box_corners(TurnedBox box, Vec2 corners[4]);

/* The shortest way between a point and a shape's surface. */
typedef struct {
    float distance; /* Negative inside. */
    Vec2 normal;    /* Out of the shape. Unit length. */
} Gap;

Gap turned_box_gap(TurnedBox box, Vec2 point);

bool placed_mask_contains(PlacedMask mask, Vec2 point);

static inline Shape shape_circle(Circle circle)
{
    return (Shape){.kind = SHAPE_CIRCLE, .circle = circle};
}

static inline Shape shape_box(Box box)
{
    return (Shape){.kind = SHAPE_BOX, .box = box};
}

static inline Shape shape_turned_box(TurnedBox box)
{
    return (Shape){.kind = SHAPE_TURNED_BOX, .turned_box = box};
}

static inline Shape shape_mask(PlacedMask mask)
{
    return (Shape){.kind = SHAPE_MASK, .mask = mask};
}

Box shape_bounds(Shape shape);

/* The same answer with the arguments swapped. */
bool shape_overlaps(Shape a, Shape b);

/* The index of the first part that `shape` overlaps, or COMPOUND_NO_PART. */
int compound_touched_part(const Compound *compound, Shape shape);
