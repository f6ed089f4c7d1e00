/* A frame's triangles, for code that builds a shape from its corners. Inline, because a frame has
 * up to a hundred thousand. */
#pragma once

#include "client/canvas/color.h"
#include "shared/base/memory.h"
#include "shared/math/vec2.h"

/* A point is drawn at origin + point * scale. */
typedef struct {
    Vec2 origin;
    float scale;
} Transform;

#define TRANSFORM_NONE ((Transform){{0, 0}, 1})

/* Its memory is kept from frame to frame. */
typedef struct {
    Vertex *vertices;
    int vertex_count, vertex_capacity;
    int *indices;
    int index_count, index_capacity;
    Transform to_pixels;
    unsigned opacity; /* Out of 256. */
} Batch;

/* Call before adding a shape. Returns the index that its first corner will have. */
static inline int batch_reserve(Batch *batch, int corners, int triangles)
{
    batch->vertices = memory_reserve(batch->vertices, &batch->vertex_capacity,
                                     batch->vertex_count + corners, sizeof *batch->vertices);
    batch->indices = memory_reserve(batch->indices, &batch->index_capacity,
                                    batch->index_count + 3 * triangles, sizeof *batch->indices);
    return batch->vertex_count;
}

/* The side of one real pixel, under the present transform. */
static inline float batch_pixel(const Batch *batch)
{
    return 1 / batch->to_pixels.scale;
}

static inline Vec2 batch_to_pixels(const Batch *batch, Vec2 point)
{
    return vec2_add_scaled(batch->to_pixels.origin, point, batch->to_pixels.scale);
}

static inline Color batch_color(const Batch *batch, Color color)
{
    return (Color){color.r, color.g, color.b, (uint8_t)(color.a * batch->opacity >> 8)};
}

static inline void batch_pixel_corner(Batch *batch, Vec2 pixel, Vec2 texel, Color color)
{
    batch->vertices[batch->vertex_count++] =
        (Vertex){pixel.x, pixel.y, batch_color(batch, color), texel.x, texel.y};
}

static inline void batch_corner(Batch *batch, Vec2 point, Color color)
{
    batch_pixel_corner(batch, batch_to_pixels(batch, point), vec2(0, 0), color);
}

static inline void batch_triangle(Batch *batch, int a, int b, int c)
{
    int *indices = batch->indices + batch->index_count;
    batch->index_count += 3;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

/* The corners go round the quad in order. */
static inline void batch_quad(Batch *batch, int a, int b, int c, int d)
{
    batch_triangle(batch, a, b, c);
    batch_triangle(batch, a, c, d);
}

/* Fills a ladder of `rungs` rows, each of `rails` corners, added row after row from `first`. */
static inline void batch_ladder(Batch *batch, int first, int rungs, int rails)
{
    int *index = batch->indices + batch->index_count;
    batch->index_count += 6 * (rungs - 1) * (rails - 1);
    for (int row = first; row < first + (rungs - 1) * rails; row += rails) {
        for (int corner = row; corner + 1 < row + rails; corner++, index += 6) {
            index[0] = index[3] = corner;
            index[1] = corner + 1;
            index[2] = index[4] = corner + rails + 1;
            index[5] = corner + rails;
        }
    }
}

/* Fills a polygon of `count` corners that lie `stride` apart, from the first of them. */
static inline void batch_fan(Batch *batch, int first, int count, int stride)
{
    for (int i = 1; i + 1 < count; i++) {
        batch_triangle(batch, first, first + i * stride, first + (i + 1) * stride);
    }
}
