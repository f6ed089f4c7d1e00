/* Cones, one to a lane. */
#pragma once

#include <stddef.h>

#include "shared/physics/wide_lanes.h"
#include "shared/vision/cone.h"

typedef struct {
    PointWide eye, facing;
    FloatWide range_squared, sin_half_fov, cos_half_fov;
    FloatWide all_round_squared; /* Up to this distance, the angle does not matter. */
} ConeLanes;

typedef struct {
    PointWide centre;
    FloatWide radius_m;
} CircleLanes;

_Static_assert(offsetof(Cone, facing) == 8 && offsetof(Cone, range_m) == 16 &&
                   offsetof(Cone, sin_half_fov) == 20 && offsetof(Cone, cos_half_fov) == 24,
               "A cone is read as seven floats");

/* Reads WIDE cones, or with a stride of zero, one into every lane. Returns a circle round each. */
KERNEL_INLINE CircleLanes cone_lanes_read(const Cone *cones, uint32_t stride, ConeLanes *lanes)
{
    const WideFields pose = wide_transpose_array(cones, stride);
    const WideFields shape = wide_transpose_array(&cones->facing.y, stride);
    const FloatWide range_m = wide_abs(shape.field[1]);
    const FloatWide sine = shape.field[2];
    const FloatWide cosine = shape.field[3];
    lanes->eye = (PointWide){pose.field[0], pose.field[1]};
    lanes->facing = (PointWide){pose.field[2], pose.field[3]};
    lanes->range_squared = range_m * range_m;
    lanes->sin_half_fov = sine;
    lanes->cos_half_fov = cosine;
    lanes->all_round_squared = wide_keep(wide_of(INFINITY), (sine == 0) & (cosine < 0));

    /* From 90 to 180 degrees, the chord is a diameter. A narrower cone takes the circle of 90. */
    const FloatWide cos_45 = wide_of(0.70710678F);
    const FloatWide ahead_m = range_m * wide_clamp(cosine, wide_of(0), cos_45);
    return (CircleLanes){
        {pose.field[0] + ahead_m * pose.field[2], pose.field[1] + ahead_m * pose.field[3]},
        range_m * wide_max(wide_max(sine, cos_45), wide_keep(wide_of(1), cosine < 0))};
}

/* One lane's cone, in all of them. */
KERNEL_INLINE ConeLanes cone_lanes_spread(const ConeLanes *cones, unsigned lane)
{
    return (ConeLanes){{wide_of(cones->eye.x[lane]), wide_of(cones->eye.y[lane])},
                       {wide_of(cones->facing.x[lane]), wide_of(cones->facing.y[lane])},
                       wide_of(cones->range_squared[lane]),
                       wide_of(cones->sin_half_fov[lane]),
                       wide_of(cones->cos_half_fov[lane]),
                       wide_of(cones->all_round_squared[lane])};
}

/* cone_contains, operation for operation. */
KERNEL_INLINE IntWide cone_lanes_contain(const ConeLanes *cones, FloatWide xs, FloatWide ys)
{
    const FloatWide dx = xs - cones->eye.x;
    const FloatWide dy = ys - cones->eye.y;
    const FloatWide squared = dx * dx + dy * dy;
    const FloatWide ahead = cones->facing.x * dx + cones->facing.y * dy;
    const FloatWide aside = wide_abs(cones->facing.x * dy - cones->facing.y * dx);
    const IntWide in_angle = ahead * cones->sin_half_fov > aside * cones->cos_half_fov;
    return (squared < cones->range_squared) & (in_angle | (squared <= cones->all_round_squared));
}
