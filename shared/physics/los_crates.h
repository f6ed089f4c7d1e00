/* Exact tests of lines of sight against the crates on their way, many lines at a time. */
#pragma once

#include "shared/physics/terrain.h"

/* Some rows of the wall bits along a line, in which it passes tiles that a crate may reach into. */
typedef struct {
    uint32_t tiles[WALL_ROWS_PER_READ];
    unsigned rows;  /* A bit for each of those that is not zero. There is at least one. */
    int first_tile; /* Of bit 0 in row 0, as an index into the map. */
    int column_stride, row_stride;
    Vec2 from, to;
    int line;     /* The caller's number for it. */
    int occupant; /* Of the last tile, if it had only one. It starts at zero. */
} CratePassage;

enum { CRATE_PASSAGES_MAX = 192 };

/* Zeroes clear[line] for each line that a crate stops, and uses the passages up. */
void los_test_crates(const Terrain *terrain, CratePassage *passages, int count, int *clear);
