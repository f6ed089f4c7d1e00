#include "client/canvas/raster.h"

#include <stdbool.h>
#include <stdlib.h>

#include "client/canvas/strip.h"
#include "shared/base/memory.h"

/* The picture is filled a strip at a time, so that the pixels stay in the processor's cache. */
enum { STRIP_ROWS = 32, CACHE_LINE_PIXELS = 16 };

/* The triangles that reach into one strip, in order, each as the place of its first index. */
typedef struct {
    int *triangles;
    int count;
    int capacity;
} Bin;

struct Raster {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height;
    Strip strip;
    Bin *bins;
    int bin_count;
};

Raster *raster_create(SDL_Renderer *renderer)
{
    Raster *raster = NEW(Raster);
    raster->renderer = renderer;
    return raster;
}

static void release_picture(Raster *raster)
{
    if (raster->texture != NULL) {
        SDL_DestroyTexture(raster->texture);
    }
    for (int i = 0; i < raster->bin_count; i++) {
        free(raster->bins[i].triangles);
    }
    free(raster->bins);
    free(raster->strip.pixels);
}

void raster_destroy(Raster *raster)
{
    if (raster != NULL) {
        release_picture(raster);
        free(raster);
    }
}

void raster_resize(Raster *raster, int width, int height)
{
    if (width == raster->width && height == raster->height) {
        return;
    }
    release_picture(raster);
    raster->width = width;
    raster->height = height;
    raster->texture = SDL_CreateTexture(raster->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
    /* With an odd number of cache lines to a row, a column of pixels spreads over the whole cache.
     */
    int pitch = (((width + STRIP_SLACK) / CACHE_LINE_PIXELS + 1) | 1) * CACHE_LINE_PIXELS;
    raster->strip =
        (Strip){NEW_ARRAY(uint32_t, pitch * STRIP_ROWS), .width = width, .pitch = pitch};
    raster->bin_count = (height + STRIP_ROWS - 1) / STRIP_ROWS;
    raster->bins = NEW_ARRAY(Bin, raster->bin_count);
}

static const SDL_Vertex *corner(const Mesh *mesh, int place)
{
    return &mesh->vertices[mesh->indices[place]];
}

static bool is_glyph(const Mesh *mesh, int triangle)
{
    return corner(mesh, triangle + 2)->tex_coord.x != 0;
}

static void bin_triangle(Raster *raster, const Mesh *mesh, int triangle)
{
    SDL_FPoint a = corner(mesh, triangle)->position;
    SDL_FPoint b = corner(mesh, triangle + 1)->position;
    SDL_FPoint c = corner(mesh, triangle + 2)->position;
    int first_row = strip_first_pixel(minf(minf(a.y, b.y), c.y), raster->height);
    int end_row = strip_first_pixel(maxf(maxf(a.y, b.y), c.y), raster->height);
    int left = strip_first_pixel(minf(minf(a.x, b.x), c.x), raster->width);
    int right = strip_first_pixel(maxf(maxf(a.x, b.x), c.x), raster->width);
    if (first_row == end_row || left == right) {
        return;
    }
    for (int i = first_row / STRIP_ROWS; i * STRIP_ROWS < end_row; i++) {
        Bin *bin = &raster->bins[i];
        if (bin->count == bin->capacity) {
            bin->triangles =
                memory_reserve(bin->triangles, &bin->capacity, bin->count + 1, sizeof(int));
        }
        bin->triangles[bin->count++] = triangle;
    }
}

static void fill_strip(const Strip *strip, const Bin *bin, const Mesh *mesh,
                       const uint8_t *coverage)
{
    for (int i = 0; i < bin->count; i++) {
        int triangle = bin->triangles[i];
        if (is_glyph(mesh, triangle)) {
            strip_fill_glyph(strip, corner(mesh, triangle), corner(mesh, triangle + 2), coverage);
        } else {
            strip_fill_triangle(strip, corner(mesh, triangle), corner(mesh, triangle + 1),
                                corner(mesh, triangle + 2));
        }
    }
}

void raster_draw(Raster *raster, Color background, const Mesh *mesh, const uint8_t *coverage)
{
    /* The first half of a glyph's quad stands for all of it. */
    for (int triangle = 0; triangle < mesh->index_count;
         triangle += is_glyph(mesh, triangle) ? 6 : 3) {
        bin_triangle(raster, mesh, triangle);
    }
    Strip strip = raster->strip;
    for (int i = 0; i < raster->bin_count; i++) {
        strip.first_row = i * STRIP_ROWS;
        strip.end_row = min_int(strip.first_row + STRIP_ROWS, raster->height);
        strip_clear(&strip, background);
        fill_strip(&strip, &raster->bins[i], mesh, coverage);
        raster->bins[i].count = 0;
        SDL_Rect rows = {0, strip.first_row, strip.width, strip.end_row - strip.first_row};
        SDL_UpdateTexture(raster->texture, &rows, strip.pixels,
                          strip.pitch * (int)sizeof *strip.pixels);
    }
    SDL_RenderCopy(raster->renderer, raster->texture, NULL, NULL);
}
