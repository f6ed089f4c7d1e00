/* Finds the boxes that overlap an area, among boxes that seldom move. Each is listed under every
 * 8 m block of the map that it touches. */
#pragma once

#include "shared/physics/shape.h"

enum {
    AREA_BLOCK_M = 8,
    AREA_BLOCKS_ACROSS_MAX = 4, /* So a box may be up to 24 m across. */
    AREA_NONE = -1
};

typedef struct {
    Box bounds;
    int next[AREA_BLOCKS_ACROSS_MAX * AREA_BLOCKS_ACROSS_MAX]; /* In each block's list. */
} AreaEntry;

typedef struct {
    int columns, rows;
    int *first; /* For each block. */
    AreaEntry *entries;
    int capacity;
} AreaIndex;

typedef struct {
    int min_x, min_y, max_x, max_y;
} BlockRange;

typedef struct {
    const AreaIndex *index;
    Box area;
    BlockRange blocks;
    int x, y, id;
} AreaSearch;

AreaIndex area_index_create(int width_m, int height_m);
void area_index_destroy(AreaIndex *index);

/* Makes room for ids from 0 to capacity - 1. Nothing else allocates. */
void area_index_reserve(AreaIndex *index, int capacity);

void area_index_add(AreaIndex *index, int id, Box bounds);
void area_index_remove(AreaIndex *index, int id);

AreaSearch area_index_search(const AreaIndex *index, Box area);

/* Gives each id once, in no promised order. False when there are no more. */
bool area_search_next(AreaSearch *search, int *id);
