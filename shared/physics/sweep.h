/* Where a moving circle first touches a still shape. A point is a circle of radius 0. */
#pragma once

#include <stdbool.h>

#include "shared/physics/shape.h"

typedef struct {
    bool hit;
    float fraction; /* Of the way: 0 if it overlaps from the start, 1 if nothing was hit. */
    Vec2 normal;    /* Out of the thing that was hit. Unit length. */
} Hit;

#define HIT_NONE ((Hit){.fraction = 1})

/* `to` is where the mover's centre would end. */
Hit sweep_circle(Circle mover, Vec2 to, Circle target);
Hit sweep_turned_box(Circle mover, Vec2 to, TurnedBox target);

/* Whether sweep_turned_box hits with a point. */
bool sweep_point_meets_box(Vec2 from, Vec2 to, TurnedBox target);

/* Whether `a` comes first. Ties go by the normal, so the order of testing never matters. */
bool hit_is_before(Hit a, Hit b);
