/* Fills a mesh on the processor, in place of SDL's software renderer. That one rounds corners to
 * the pixel grid, which loses smooth edges, and visits the whole bounding box of each triangle,
 * which for the slivers of a cone is many times its area. */
#pragma once

#include "client/canvas/color.h"
#include "client/canvas/mesh.h"

typedef struct Raster Raster;

Raster *raster_create(SDL_Renderer *renderer);
void raster_destroy(Raster *raster);

/* Cheap when the size is the same. */
void raster_resize(Raster *raster, int width, int height);

/* Blends the triangles in order, and copies the picture to the renderer. `coverage` is the glyph
 * atlas. */
void raster_draw(Raster *raster, Color background, const Mesh *mesh, const uint8_t *coverage);
