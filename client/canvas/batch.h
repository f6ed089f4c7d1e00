/* The inside of the canvas, for the code that builds shapes from corners and triangles. */
#pragma once

#include "client/canvas/atlas.h"
#include "client/canvas/canvas.h"
#include "client/canvas/mesh.h"
#include "client/canvas/raster.h"

struct Canvas {
    SDL_Renderer *renderer;
    Atlas *atlas;
    Raster *raster; /* NULL when the renderer fills the pixels itself. */
    Mesh mesh;
    Color background;
    int width_px, height_px;
    float pixels_per_unit;
    Transform to_pixels;
    unsigned opacity; /* Out of 256. */
};

void batch_grow(Canvas *canvas, int corners, int triangles);

/* Call before adding a shape. Returns the index that its first corner will have. */
static inline int batch_reserve(Canvas *canvas, int corners, int triangles)
{
    const Mesh *mesh = &canvas->mesh;
    if (mesh->vertex_count + corners > mesh->vertex_capacity ||
        mesh->index_count + 3 * triangles > mesh->index_capacity) {
        batch_grow(canvas, corners, triangles);
    }
    return mesh->vertex_count;
}

static inline Vec2 batch_to_pixels(const Canvas *canvas, Vec2 point)
{
    return vec2_add_scaled(canvas->to_pixels.origin, point, canvas->to_pixels.scale);
}

static inline SDL_Color batch_color(const Canvas *canvas, Color color)
{
    return (SDL_Color){color.r, color.g, color.b, (uint8_t)(color.a * canvas->opacity >> 8)};
}

static inline void batch_pixel_corner(Canvas *canvas, Vec2 pixel, Vec2 texel, Color color)
{
    canvas->mesh.vertices[canvas->mesh.vertex_count++] =
        (SDL_Vertex){{pixel.x, pixel.y}, batch_color(canvas, color), {texel.x, texel.y}};
}

static inline void batch_corner(Canvas *canvas, Vec2 point, Color color)
{
    batch_pixel_corner(canvas, batch_to_pixels(canvas, point), vec2(0, 0), color);
}

static inline void batch_triangle(Canvas *canvas, int a, int b, int c)
{
    int *indices = canvas->mesh.indices + canvas->mesh.index_count;
    canvas->mesh.index_count += 3;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

/* The corners go round the quad in order. */
static inline void batch_quad(Canvas *canvas, int a, int b, int c, int d)
{
    batch_triangle(canvas, a, b, c);
    batch_triangle(canvas, a, c, d);
}

/* Fills a ladder of `rungs` rows, each of `rails` corners, added row after row from `first`. */
static inline void batch_ladder(Canvas *canvas, int first, int rungs, int rails)
{
    int *index = canvas->mesh.indices + canvas->mesh.index_count;
    canvas->mesh.index_count += 6 * (rungs - 1) * (rails - 1);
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
static inline void batch_fan(Canvas *canvas, int first, int count, int stride)
{
    for (int i = 1; i + 1 < count; i++) {
        batch_triangle(canvas, first, first + i * stride, first + (i + 1) * stride);
    }
}
