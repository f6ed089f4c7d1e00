#include "shared/vision/perception.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/vision/sight_path.h"

struct Perception {
    const SightPath *path;
    TargetGrid grid;
    float reach_m; /* What the last run needed, so that the next builds its grid only once. */
    int target_capacity;
    uint8_t *cover;
    bool any_cover;
    SightPair *pairs;
    int batch_pairs;
};

Perception *perception_create(int target_capacity, int batch_pairs)
{
    Perception *perception = NEW(Perception);
    perception->grid = target_grid_create(target_capacity);
    perception->target_capacity = target_capacity;
    perception->cover = NEW_ARRAY(uint8_t, target_capacity);
    perception->pairs = NEW_ARRAY(SightPair, batch_pairs + target_capacity + 1);
    perception->batch_pairs = batch_pairs;
    perception_use_avx2(perception, true);
    return perception;
}

void perception_destroy(Perception *perception)
{
    if (perception == NULL) {
        return;
    }
    target_grid_destroy(&perception->grid);
    free(perception->cover);
    free(perception->pairs);
    free(perception);
}

bool perception_use_avx2(Perception *perception, bool wanted)
{
    perception->path = wanted && simd_has_avx2() ? &sight_avx2 : &sight_portable;
    return perception->path == &sight_avx2;
}

static SightScan scan_for(Perception *perception, const Terrain *terrain, PerceptionQuery query)
{
    return (SightScan){.terrain = terrain,
                       .query = query,
                       .cover = perception->any_cover ? perception->cover : NULL,
                       .grid = &perception->grid,
                       .reach_m = &perception->reach_m,
                       .pairs = perception->pairs,
                       .batch_pairs = perception->batch_pairs};
}

/* A light is a watcher from which nothing takes cover. */
static void shine(Perception *perception, const Terrain *terrain, PerceptionQuery query)
{
    SightScan scan = scan_for(perception, terrain, query);
    scan.query.watchers = query.lights;
    scan.query.watcher_count = query.light_count;
    scan.cover = NULL;
    for (int next = 0; next < query.light_count;) {
        const SightPairs lit = perception->path->scan(&scan, next);
        for (int i = 0; i < lit.count; i++) {
            perception->cover[lit.pairs[i].target] &= (uint8_t)~COVER_DARK;
        }
        next = lit.next_watcher;
    }
}

SightPairs perception_run(Perception *perception, const Terrain *terrain, PerceptionQuery query)
{
    REQUIRE(query.target_count <= perception->target_capacity);
    target_grid_build(&perception->grid, query.targets, query.target_count, perception->reach_m);
    perception->reach_m = 0;
    const bool has_bushes = terrain_bush_count(terrain) > 0;
    perception->any_cover = query.is_dark;
    for (int target = 0; target < query.target_count; target++) {
        const bool in_bush = has_bushes && terrain_point_in_bush(terrain, query.targets[target]);
        perception->cover[target] = (uint8_t)(in_bush * COVER_BUSH + query.is_dark * COVER_DARK);
        perception->any_cover |= in_bush;
    }
    if (query.is_dark) {
        shine(perception, terrain, query);
    }
    return perception_resume(perception, terrain, query, 0);
}

SightPairs perception_resume(Perception *perception, const Terrain *terrain, PerceptionQuery query,
                             int first_watcher)
{
    const SightScan scan = scan_for(perception, terrain, query);
    return perception->path->scan(&scan, first_watcher);
}
