/* What stops sight, at one bit a tile, so that eight rows of a ray can be tested at once.
 *
 * The map is cut into overlapping strips, 32 tiles wide and 8 apart. A strip is one word for each
 * row, so a ray up to WALL_STRIP_REACH_M across lies in one strip, and its rows are one run of
 * memory. The map is there twice, the second time transposed, where a steep ray has fewer rows. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/math/vec2.h"

enum {
    WALL_STRIP_WIDTH = 32,
    WALL_STRIP_SPACING = 8,
    WALL_STRIP_REACH_M = 21,
    WALL_ROWS_PER_READ = 8, /* Even from the last row of the last strip. */
};

/* Bit b of strip s is column s * WALL_STRIP_SPACING + b - 1. */
typedef struct {
    uint32_t *walls;
    uint32_t *suspects; /* Walls, and tiles that a crate may reach into. */
    int width, height;
    int transposed; /* The word at which that copy starts. */
} WallBits;

WallBits wall_bits_create(int width, int height);
void wall_bits_destroy(WallBits *bits);

void wall_bits_set(WallBits *bits, int x, int y, bool wall, bool suspect);
