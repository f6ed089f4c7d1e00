/* Triangle setup, one to a lane: the edges, the rows that they cover, and the colours' planes. */
#pragma once

#include <float.h>

#include "client/platform/sdl/raster/lanes.h"
#include "client/platform/sdl/raster/strip.h"

enum { BLOCK_COLUMNS = 2, CHANNEL_BITS = 6, ALPHA = 3 };

/* One level of each: colours are in 8.6 fixed point, and an alpha of 255 is 1 in 2.14. */
#define COLOR_LEVEL ((float)(1 << CHANNEL_BITS))
#define ALPHA_LEVEL (16384.0F / 255)

/* A steeper channel crosses its whole range in a 500th of a pixel. */
#define STEEPEST 8e6F

/* A channel's value, from a triangle's top corner. */
typedef struct {
    Floats at_top, per_x, per_y;
    Ints per_column, per_block;
} Plane;

typedef struct {
    Floats top_x, top_y, bend_x, bend_y, bottom_y;
    Floats long_slope, upper_slope, lower_slope;
    Ints first_row, end_row; /* Within the strip. With nothing to fill, the end is 0. */
    Ints first_column;       /* Of a block. */
    Ints is_text;
    Ints is_shaded;  /* Not zero if more than the alpha varies. */
    Ints colors[3];  /* Of the top corner. */
    Plane planes[4]; /* Those of the colours only if some triangle is shaded. */
} Triangles;

/* The first pixel whose centre is at or past `position`. A pixel belongs to the triangle that holds
 * its centre, so neighbours neither overlap nor leave a gap. */
LANES_FUNCTION Ints first_pixels(Floats position, int least, int most)
{
    return floats_ceil(floats_clamp(position - 0.5F, (float)least, (float)most));
}

LANES_FUNCTION Corners gather(const Strip *strip, const Face *faces, int corner)
{
    const Vertex *vertices[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        vertices[i] = &strip->vertices[faces[i].corners[corner]];
    }
    return corners_gather(vertices);
}

LANES_FUNCTION void sort_by_height(Corners *upper, Corners *lower)
{
    const Ints swaps = lower->y < upper->y;
    const Corners was = *upper;
    upper->x = floats_select(swaps, lower->x, was.x);
    upper->y = floats_select(swaps, lower->y, was.y);
    upper->color = ints_select(swaps, lower->color, was.color);
    lower->x = floats_select(swaps, was.x, lower->x);
    lower->y = floats_select(swaps, was.y, lower->y);
    lower->color = ints_select(swaps, was.color, lower->color);
}

/* That of a level edge is not finite, and no row uses it. */
LANES_FUNCTION Floats slope(const Corners *upper, const Corners *lower)
{
    return (lower->x - upper->x) / (lower->y - upper->y);
}

LANES_FUNCTION Floats channel_of(const Corners *corners, int channel)
{
    return __builtin_convertvector(corners->color >> 8 * channel & 0xFF, Floats) *
           (channel == ALPHA ? ALPHA_LEVEL : COLOR_LEVEL);
}

/* Halves go away from zero. */
LANES_FUNCTION Ints nearest(Floats value)
{
    const Floats half = (Floats)(((Ints)value & INT32_MIN) | (Ints)floats_all(0.5F));
    return __builtin_convertvector(value + half, Ints);
}

LANES_FUNCTION void set_plane(Plane *plane, const Corners *a, const Corners *b, const Corners *c,
                              Floats per_area, int channel)
{
    const Floats at_top = channel_of(a, channel);
    const Floats to_b = (channel_of(b, channel) - at_top) * per_area;
    const Floats to_c = (channel_of(c, channel) - at_top) * per_area;
    plane->at_top = at_top + 0.5F;
    plane->per_x = floats_clamp(to_b * (c->y - a->y) - to_c * (b->y - a->y), -STEEPEST, STEEPEST);
    plane->per_y = to_c * (b->x - a->x) - to_b * (c->x - a->x);
    plane->per_column = nearest(plane->per_x);
    plane->per_block = nearest(plane->per_x * (float)BLOCK_COLUMNS);
}

LANES_FUNCTION void triangles_set_up(Triangles *set, const Strip *strip, const Face *faces)
{
    Corners a = gather(strip, faces, 0);
    Corners b = gather(strip, faces, 1);
    Corners c = gather(strip, faces, 2);
    set->is_text = c.is_text;
    sort_by_height(&a, &b);
    sort_by_height(&b, &c);
    sort_by_height(&a, &b);
    set->top_x = a.x;
    set->top_y = a.y;
    set->bend_x = b.x;
    set->bend_y = b.y;
    set->bottom_y = c.y;
    set->long_slope = slope(&a, &c);
    set->upper_slope = slope(&a, &b);
    set->lower_slope = slope(&b, &c);

    const Floats twice_area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const Ints has_area = (floats_abs(twice_area) > 1e-4F) & (floats_abs(twice_area) < FLT_MAX);
    set->first_row = first_pixels(a.y, strip->first_row, strip->end_row);
    set->end_row = first_pixels(c.y, strip->first_row, strip->end_row) & has_area;
    const Floats left = floats_min(floats_min(a.x, b.x), c.x);
    set->first_column = first_pixels(left, 0, strip->picture.width) & -BLOCK_COLUMNS;

    const Floats per_area = 1 / twice_area;
    set_plane(&set->planes[ALPHA], &a, &b, &c, per_area, ALPHA);
    set->is_shaded = ((a.color ^ b.color) | (a.color ^ c.color)) & 0xFFFFFF;
    const bool any_shaded = ints_any(set->is_shaded);
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        set->colors[channel] = (a.color >> 8 * channel & 0xFF) << CHANNEL_BITS;
        if (any_shaded) {
            set_plane(&set->planes[channel], &a, &b, &c, per_area, channel);
        }
    }
}
