/* A square picture of one bit a pixel, for shapes that no formula describes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PIXEL_MASK_SIDE = 64 };

typedef struct {
    uint64_t rows[PIXEL_MASK_SIDE]; /* Pixel (x, y) is bit x of rows[y]. */
} PixelMask;

/* Clear outside the picture. */
static inline bool pixel_mask_at(const PixelMask *mask, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < PIXEL_MASK_SIDE && y < PIXEL_MASK_SIDE;
    return inside && (mask->rows[y] >> x & 1) != 0;
}

void pixel_mask_set(PixelMask *mask, int x, int y);

/* A ragged, roughly round bush. Whatever the seed, it is solid out to 60% of the way from the
 * centre to the sides, and leaves the corners clear. */
PixelMask pixel_mask_blob(uint32_t seed);
