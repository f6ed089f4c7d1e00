/* Some rows of the picture, and the filling of triangles in them. A pixel belongs to the triangle
 * that holds its centre, so neighbours neither overlap nor leave a gap. */
#pragma once

#include <SDL.h>

#include "client/canvas/color.h"

enum {
    STRIP_SLACK = 4 /* Pixels past the end of a row that are read, and written back unchanged. */
};

typedef struct {
    uint32_t *pixels; /* 0x00RRGGBB. */
    int width;
    int pitch; /* In pixels. */
    int first_row, end_row;
} Strip;

/* The first pixel whose centre is at or past `position`, from 0 to `limit`. */
static inline int strip_first_pixel(float position, int limit)
{
    float held = clampf(position - 0.5F, 0, (float)limit);
    int truncated = (int)held;
    return truncated + (held > (float)truncated);
}

void strip_clear(const Strip *strip, Color color);
void strip_fill_triangle(const Strip *strip, const SDL_Vertex *a, const SDL_Vertex *b,
                         const SDL_Vertex *c);

/* By two opposite corners. It lies on whole pixels, at the size that it has in the atlas. */
void strip_fill_glyph(const Strip *strip, const SDL_Vertex *first, const SDL_Vertex *opposite,
                      const uint8_t *coverage);
