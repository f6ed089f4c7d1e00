#include "client/platform/sdl/raster/rasteriser.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

/* The triangles that reach into one strip, in order. */
typedef struct {
    Face *faces;
    int count;
    int capacity;
} Bin;

struct Rasteriser {
    void (*fill_strip)(const Strip *strip);
    uint8_t *atlas;
    Bin bins[PICTURE_SIDE_MAX / STRIP_ROWS];
    uint8_t *scratch;
    int scratch_capacity;
};

Rasteriser *rasteriser_create(void)
{
    Rasteriser *rasteriser = NEW(Rasteriser);
    rasteriser->atlas = NEW_ARRAY(uint8_t, ATLAS_PITCH * ATLAS_PITCH);
    rasteriser_use_avx2(rasteriser, true);
    return rasteriser;
}

void rasteriser_destroy(Rasteriser *rasteriser)
{
    for (int i = 0; i < COUNT_OF(rasteriser->bins); i++) {
        free(rasteriser->bins[i].faces);
    }
    free(rasteriser->scratch);
    free(rasteriser->atlas);
    free(rasteriser);
}

bool rasteriser_use_avx2(Rasteriser *rasteriser, bool wanted)
{
    const bool used = wanted && simd_has_avx2();
    rasteriser->fill_strip = strip_fill_portable;
#if SIMD_AVX2
    if (used) {
        rasteriser->fill_strip = strip_fill_avx2;
    }
#endif
    return used;
}

void rasteriser_write_atlas(Rasteriser *rasteriser, int x, int y, int width, int height,
                            const uint8_t *coverage, int pitch)
{
    for (int column = 0; column < width; column++) {
        uint8_t *texels = rasteriser->atlas + atlas_place(x + column, y);
        for (int row = 0; row < height; row++) {
            texels[row] = coverage[row * pitch + column];
        }
    }
}

static inline void bin_add(Bin *bin, Face face)
{
    if (bin->count + LANES_MAX > bin->capacity) {
        bin->faces = memory_grow(bin->faces, &bin->capacity, bin->count + LANES_MAX, sizeof face);
    }
    bin->faces[bin->count++] = face;
}

static void bin_faces(Bin *bins, Picture picture, const Vertex *vertices, const int *indices,
                      int index_count)
{
    const float width = (float)picture.width;
    const float last_centre = (float)picture.height - 0.5F;
    for (int place = 0; place < index_count; place += 3) {
        const Face face = {{indices[place], indices[place + 1], indices[place + 2]}};
        const Vertex *a = &vertices[face.corners[0]];
        const Vertex *b = &vertices[face.corners[1]];
        const Vertex *c = &vertices[face.corners[2]];
        if (__builtin_expect(c->u > 0, 0)) {
            place += 3;
        }
        const float top = maxf(minf(minf(a->y, b->y), c->y), 0.5F);
        const float bottom = minf(maxf(maxf(a->y, b->y), c->y), last_centre);
        if (top > bottom || maxf(maxf(a->x, b->x), c->x) < 0 ||
            minf(minf(a->x, b->x), c->x) > width) {
            continue;
        }
        const Bin *last = &bins[(unsigned)(int)(bottom - 0.5F) / STRIP_ROWS];
        for (Bin *bin = &bins[(unsigned)(int)top / STRIP_ROWS]; bin <= last; bin++) {
            bin_add(bin, face);
        }
    }
}

static void lend_scratch(Rasteriser *rasteriser, Strip *strip)
{
    enum { PIXEL_BYTES = 3 * sizeof(int16_t) };
    /* With an odd multiple, the rows of one column spread over the whole cache. */
    strip->scratch_columns = ((strip->picture.width + LANES_MAX - 1) / LANES_MAX | 1) * LANES_MAX;
    const int bytes = STRIP_ROWS * strip->scratch_columns * PIXEL_BYTES + CACHE_LINE_BYTES;
    rasteriser->scratch =
        memory_reserve(rasteriser->scratch, &rasteriser->scratch_capacity, bytes, 1);
    strip->scratch = rasteriser->scratch + -(uintptr_t)rasteriser->scratch % CACHE_LINE_BYTES;
}

void rasteriser_draw(Rasteriser *rasteriser, Picture picture, uint32_t background,
                     const Vertex *vertices, const int *indices, int index_count)
{
    picture.width = min_int(picture.width, PICTURE_SIDE_MAX);
    picture.height = min_int(picture.height, PICTURE_SIDE_MAX);
    bin_faces(rasteriser->bins, picture, vertices, indices, index_count);
    Strip strip = {picture, .background = background, .vertices = vertices,
                   .atlas = rasteriser->atlas};
    lend_scratch(rasteriser, &strip);
    for (Bin *bin = rasteriser->bins; strip.end_row < picture.height; bin++) {
        strip.first_row = strip.end_row;
        strip.end_row = min_int(strip.first_row + STRIP_ROWS, picture.height);
        if (bin->count > 0) {
            memset(bin->faces + bin->count, 0, (LANES_MAX - 1) * sizeof *bin->faces);
        }
        strip.faces = bin->faces;
        strip.face_count = bin->count;
        rasteriser->fill_strip(&strip);
        bin->count = 0;
    }
}
