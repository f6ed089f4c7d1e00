/* Fills triangles on the processor, in place of SDL's software renderer. That one rounds corners to
 * the pixel grid, which loses smooth edges, and visits the whole bounding box of each triangle,
 * which for the slivers of a cone is many times its area. */
#pragma once

#include <stdbool.h>

#include "client/platform/sdl/raster/strip.h"

typedef struct Rasteriser Rasteriser;

Rasteriser *rasteriser_create(void);
void rasteriser_destroy(Rasteriser *rasteriser);

/* It starts with AVX2 where there is any. Returns whether it now uses it. The pixels are the same.
 */
bool rasteriser_use_avx2(Rasteriser *rasteriser, bool wanted);

/* As graphics_write_atlas and graphics_draw. */
void rasteriser_write_atlas(Rasteriser *rasteriser, int x, int y, int width, int height,
                            const uint8_t *coverage, int pitch);
void rasteriser_draw(Rasteriser *rasteriser, Picture picture, uint32_t background,
                     const Vertex *vertices, const int *indices, int index_count);
