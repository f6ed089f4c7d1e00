#include "client/canvas/canvas.h"

#include <stdlib.h>

#define NARROWEST 320.0F /* Magnification leaves at least this many units each way. */

struct Canvas {
    Batch batch;
    Graphics *graphics;
    Atlas *atlas;
    Color background;
    int width_px, height_px;
    float pixels_per_unit;
    float magnification;
};

static void fit_window(Canvas *canvas)
{
    canvas->width_px = max_int(graphics_width(canvas->graphics), 1);
    canvas->height_px = max_int(graphics_height(canvas->graphics), 1);
    const Vec2 pixels = {(float)canvas->width_px, (float)canvas->height_px};
    const float usual = maxf(minf(pixels.x / CANVAS_FULL_WIDTH, pixels.y / CANVAS_FULL_HEIGHT),
                             graphics_least_scale(canvas->graphics));
    canvas->pixels_per_unit =
        minf(usual * canvas->magnification, maxf(usual, minf(pixels.x, pixels.y) / NARROWEST));
    canvas_set_transform(canvas, TRANSFORM_NONE);
    canvas_set_opacity(canvas, 1);
}

Canvas *canvas_create(Graphics *graphics, const char *font_path, Error *error)
{
    Atlas *atlas = atlas_create(graphics, font_path, error);
    if (atlas == NULL) {
        return NULL;
    }
    Canvas *canvas = NEW(Canvas);
    canvas->graphics = graphics;
    canvas->atlas = atlas;
    canvas->magnification = 1;
    fit_window(canvas);
    return canvas;
}

void canvas_destroy(Canvas *canvas)
{
    if (canvas == NULL) {
        return;
    }
    atlas_destroy(canvas->atlas);
    free(canvas->batch.vertices);
    free(canvas->batch.indices);
    free(canvas);
}

void canvas_set_magnification(Canvas *canvas, float factor)
{
    canvas->magnification = factor;
}

void canvas_begin(Canvas *canvas, Color background)
{
    fit_window(canvas);
    atlas_begin_frame(canvas->atlas);
    canvas->background = background;
    canvas->batch.vertex_count = 0;
    canvas->batch.index_count = 0;
}

void canvas_end(Canvas *canvas)
{
    const Batch *batch = &canvas->batch;
    Color color = canvas->background;
    graphics_draw(canvas->graphics, (uint32_t)(color.r << 16 | color.g << 8 | color.b),
                  batch->vertices, batch->vertex_count, batch->indices, batch->index_count);
}

Batch *canvas_batch(Canvas *canvas)
{
    return &canvas->batch;
}

Atlas *canvas_atlas(Canvas *canvas)
{
    return canvas->atlas;
}

int canvas_triangle_count(const Canvas *canvas)
{
    return canvas->batch.index_count / 3;
}

Vec2 canvas_size(const Canvas *canvas)
{
    return vec2((float)canvas->width_px / canvas->pixels_per_unit,
                (float)canvas->height_px / canvas->pixels_per_unit);
}

Vec2 canvas_from_window(const Canvas *canvas, Vec2 pointer, Vec2 window_size)
{
    Vec2 size = canvas_size(canvas);
    return vec2(pointer.x * size.x / maxf(window_size.x, 1),
                pointer.y * size.y / maxf(window_size.y, 1));
}

void canvas_set_transform(Canvas *canvas, Transform transform)
{
    canvas->batch.to_pixels = (Transform){vec2_scale(transform.origin, canvas->pixels_per_unit),
                                          transform.scale * canvas->pixels_per_unit};
}

void canvas_set_opacity(Canvas *canvas, float opacity)
{
    canvas->batch.opacity = (unsigned)(clampf(opacity, 0, 1) * 256);
}

float canvas_pixel(const Canvas *canvas)
{
    return batch_pixel(&canvas->batch);
}
