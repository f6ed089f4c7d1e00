/* Fills a mesh on the processor, in place of SDL's software renderer. That one rounds corners to
 * the pixel grid, which loses smooth edges, and visits the whole bounding box of each triangle,
 * which for the slivers of a cone is many times its area. */
#pragma once

#include "client/render/color.h"
#include "client/render/mesh.h"

typedef struct Raster Raster;

Raster *raster_create(void);
void raster_destroy(Raster *raster);

void raster_clear(Raster *raster, int width, int height, Color color);

/* Blends the triangles in order. A pixel belongs to the triangle that holds its centre, so
 * neighbours neither overlap nor leave a gap. `coverage` is the glyph atlas. */
void raster_fill(Raster *raster, const Mesh *mesh, const uint8_t *coverage);

void raster_copy_to(Raster *raster, SDL_Renderer *renderer);
