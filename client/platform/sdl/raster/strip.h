/* Some rows of the picture, which are filled together so that they stay in the processor's cache.
 */
#pragma once

#include <stddef.h>

#include "client/platform/graphics.h"
#include "shared/math/simd.h"

enum {
    STRIP_ROWS = 32,
    LANES_MAX = 8,
    PICTURE_SIDE_MAX = 16384, /* Columns are counted in 16 bits. */
    /* The atlas is stored column after column, with a margin that a vector may overhang. */
    ATLAS_MARGIN = LANES_MAX,
    ATLAS_PITCH = GRAPHICS_ATLAS_SIDE + 2 * ATLAS_MARGIN,
};

typedef struct {
    uint32_t *pixels; /* 0x00RRGGBB. */
    int width, height;
    int pitch; /* In pixels. */
} Picture;

/* A triangle, by its vertices. The first half of a quad of text stands for all of it. */
typedef struct {
    int corners[3];
} Face;

typedef struct {
    Picture picture;
    int first_row, end_row;
    uint32_t background;
    const Vertex *vertices;
    const Face *faces; /* Those that reach into it, in order. Read LANES_MAX at a time. */
    int face_count;
    const uint8_t *atlas;
    void *scratch;       /* Aligned for any vector. Three channels of 16 bits for each pixel. */
    int scratch_columns; /* A multiple of LANES_MAX. */
} Strip;

static inline ptrdiff_t atlas_place(int x, int y)
{
    return (ptrdiff_t)(x + ATLAS_MARGIN) * ATLAS_PITCH + y + ATLAS_MARGIN;
}

/* Each writes the strip's rows of the picture. Both are strip_kernel.h. */
void strip_fill_portable(const Strip *strip);
#if SIMD_AVX2
void strip_fill_avx2(const Strip *strip);
#endif
