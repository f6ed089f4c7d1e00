/* Fills triangles on the processor, in place of SDL's software renderer. That one rounds corners to
 * the pixel grid, which loses smooth edges, and visits the whole bounding box of each triangle,
 * which for the slivers of a cone is many times its area. */
#pragma once

#include <SDL.h>

#include "client/platform/graphics.h"

typedef struct Rasteriser Rasteriser;

Rasteriser *rasteriser_create(SDL_Renderer *renderer);
void rasteriser_destroy(Rasteriser *rasteriser);

/* As graphics_write_atlas and graphics_draw. The finished picture is copied to the renderer. */
void rasteriser_write_atlas(Rasteriser *rasteriser, SDL_Rect area, const uint8_t *coverage,
                            int pitch);
void rasteriser_draw(Rasteriser *rasteriser, uint32_t background, const Vertex *vertices,
                     const int *indices, int index_count);
