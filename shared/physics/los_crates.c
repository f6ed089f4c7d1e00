#include "shared/physics/los_crates.h"

#include "shared/physics/terrain_state.h"

/* A round takes one tile from every passage that has any left, and then tests their crates. Nothing
 * in it branches on an answer, so the reads of many lines overlap. */

typedef struct {
    int passage;
    int tile;
} CrateTest;

static bool crate_stops(const Obstacle *obstacle, const CratePassage *passage)
{
    return obstacle->kind == OBSTACLE_CRATE &&
           sweep_point_meets_box(passage->from, passage->to, obstacle->box);
}

static bool tile_stops(const Terrain *terrain, int tile, const CratePassage *passage)
{
    const Occupant occupant = terrain->occupants[tile];
    if (occupant != OCCUPANT_SEVERAL) {
        return crate_stops(&terrain->obstacles[occupant - 1], passage);
    }
    const Vec2 centre = tile_centre(tile % terrain->tiles.width, tile / terrain->tiles.width);
    AreaSearch search = area_index_search(&terrain->obstacle_index, box_around(centre, 0.5F));
    for (int index; area_search_next(&search, &index);) {
        if (crate_stops(&terrain->obstacles[index], passage)) {
            return true;
        }
    }
    return false;
}

static inline int take_tile(CratePassage *passage)
{
    const int row = __builtin_ctz(passage->rows);
    const uint32_t tiles = passage->tiles[row];
    const uint32_t left = tiles & (tiles - 1);
    passage->tiles[row] = left;
    passage->rows &= passage->rows - (left == 0);
    return passage->first_tile + row * passage->row_stride +
           __builtin_ctz(tiles) * passage->column_stride;
}

void los_test_crates(const Terrain *terrain, CratePassage *passages, int count, int *clear)
{
    int open[CRATE_PASSAGES_MAX];
    CrateTest tests[CRATE_PASSAGES_MAX];
    for (int i = 0; i < count; i++) {
        open[i] = i;
    }
    while (count > 0) {
        for (int i = 0; i < count; i++) {
            tests[i] = (CrateTest){open[i], take_tile(&passages[open[i]])};
            __builtin_prefetch(&terrain->occupants[tests[i].tile]);
        }
        int test_count = 0;
        for (int i = 0; i < count; i++) {
            CratePassage *passage = &passages[open[i]];
            const int tile = tests[i].tile;
            const Occupant occupant = terrain->occupants[tile];
            /* A lone crate covers the next tiles too, and is tested once. */
            tests[test_count] = (CrateTest){open[i], tile};
            test_count += occupant != passage->occupant ? 1 : 0;
            passage->occupant = occupant != OCCUPANT_SEVERAL ? occupant : OCCUPANT_NONE;
        }
        for (int i = 0; i < test_count; i++) {
            CratePassage *passage = &passages[tests[i].passage];
            const int missed = -(int)!tile_stops(terrain, tests[i].tile, passage);
            clear[passage->line] &= missed;
            passage->rows &= missed;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            open[kept] = open[i];
            kept += passages[open[i]].rows != 0;
        }
        count = kept;
    }
}
