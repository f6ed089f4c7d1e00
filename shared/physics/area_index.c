#include "shared/physics/area_index.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

AreaIndex area_index_create(int width_m, int height_m)
{
    AreaIndex index = {.columns = width_m / AREA_BLOCK_M + 1, .rows = height_m / AREA_BLOCK_M + 1};
    index.first = NEW_ARRAY(int, index.columns *index.rows);
    for (int block = 0; block < index.columns * index.rows; block++) {
        index.first[block] = AREA_NONE;
    }
    return index;
}

void area_index_destroy(AreaIndex *index)
{
    free(index->first);
    free(index->entries);
}

void area_index_reserve(AreaIndex *index, int capacity)
{
    index->entries = memory_reserve(index->entries, &index->capacity, capacity, sizeof(AreaEntry));
}

static int block_of(float coordinate, int block_count)
{
    return clamp_int(floor_to_int(coordinate / AREA_BLOCK_M), 0, block_count - 1);
}

static inline BlockRange blocks_under(const AreaIndex *index, Box box)
{
    return (BlockRange){block_of(box.min.x, index->columns), block_of(box.min.y, index->rows),
                        block_of(box.max.x, index->columns), block_of(box.max.y, index->rows)};
}

/* No two blocks under one box share a link. */
static int *link_after(const AreaIndex *index, int id, int x, int y)
{
    int link = y % AREA_BLOCKS_ACROSS_MAX * AREA_BLOCKS_ACROSS_MAX + x % AREA_BLOCKS_ACROSS_MAX;
    return &index->entries[id].next[link];
}

void area_index_add(AreaIndex *index, int id, Box bounds)
{
    BlockRange blocks = blocks_under(index, bounds);
    REQUIRE(id >= 0 && id < index->capacity);
    REQUIRE(blocks.max_x - blocks.min_x < AREA_BLOCKS_ACROSS_MAX);
    REQUIRE(blocks.max_y - blocks.min_y < AREA_BLOCKS_ACROSS_MAX);
    index->entries[id].bounds = bounds;
    for (int y = blocks.min_y; y <= blocks.max_y; y++) {
        for (int x = blocks.min_x; x <= blocks.max_x; x++) {
            int *first = &index->first[y * index->columns + x];
            *link_after(index, id, x, y) = *first;
            *first = id;
        }
    }
}

void area_index_remove(AreaIndex *index, int id)
{
    BlockRange blocks = blocks_under(index, index->entries[id].bounds);
    for (int y = blocks.min_y; y <= blocks.max_y; y++) {
        for (int x = blocks.min_x; x <= blocks.max_x; x++) {
            int *link = &index->first[y * index->columns + x];
            while (*link != id) {
                REQUIRE(*link != AREA_NONE);
                link = link_after(index, *link, x, y);
            }
            *link = *link_after(index, id, x, y);
        }
    }
}

AreaSearch area_index_search(const AreaIndex *index, Box area)
{
    BlockRange blocks = blocks_under(index, area);
    return (AreaSearch){index, area, blocks, blocks.min_x - 1, blocks.min_y, AREA_NONE};
}

static bool enter_next_block(AreaSearch *search)
{
    if (++search->x > search->blocks.max_x) {
        search->x = search->blocks.min_x;
        search->y++;
    }
    if (search->y > search->blocks.max_y) {
        return false;
    }
    search->id = search->index->first[search->y * search->index->columns + search->x];
    return true;
}

/* A box that shares several blocks with the area is reported from the first of them only. */
static bool is_first_shared_block(const AreaSearch *search, Box bounds)
{
    const AreaIndex *index = search->index;
    return (search->x == search->blocks.min_x ||
            search->x == block_of(bounds.min.x, index->columns)) &&
           (search->y == search->blocks.min_y || search->y == block_of(bounds.min.y, index->rows));
}

bool area_search_next(AreaSearch *search, int *id)
{
    do {
        while (search->id != AREA_NONE) {
            *id = search->id;
            search->id = *link_after(search->index, *id, search->x, search->y);
            Box bounds = search->index->entries[*id].bounds;
            if (box_overlaps(bounds, search->area) && is_first_shared_block(search, bounds)) {
                return true;
            }
        }
    } while (enter_next_block(search));
    return false;
}
