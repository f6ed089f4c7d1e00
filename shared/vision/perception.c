#include "shared/vision/perception.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/physics/spatial_grid.h"
#include "shared/vision/sight.h"

static const float CELL_SIZE_M = 8;

struct Perception {
    SpatialGrid *targets;
    int *candidates; /* One watcher's. */
    SightPair *pairs;
    int pair_capacity;
};

Perception *perception_create(int target_capacity, int pair_capacity)
{
    Perception *perception = NEW(Perception);
    perception->targets = spatial_grid_create(target_capacity, CELL_SIZE_M);
    perception->candidates = NEW_ARRAY(int, target_capacity + 1);
    perception->pairs = NEW_ARRAY(SightPair, pair_capacity + 1);
    perception->pair_capacity = pair_capacity;
    return perception;
}

void perception_destroy(Perception *perception)
{
    if (perception == NULL) {
        return;
    }
    spatial_grid_destroy(perception->targets);
    free(perception->candidates);
    free(perception->pairs);
    free(perception);
}

/* Keeps the candidates that are seen, in rising order. Few are, so insertion sorts them well. */
static int keep_seen(const Terrain *terrain, const PerceptionQuery *query, Cone cone,
                     int *candidates, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int target = candidates[i];
        if (!sight_sees(terrain, cone, query->targets[target], query->bush_reveal_m)) {
            continue;
        }
        int slot = kept++;
        for (; slot > 0 && candidates[slot - 1] > target; slot--) {
            candidates[slot] = candidates[slot - 1];
        }
        candidates[slot] = target;
    }
    return kept;
}

SightPairs perception_run(Perception *perception, const Terrain *terrain, PerceptionQuery query)
{
    SightPairs result = {.pairs = perception->pairs};
    int *candidates = perception->candidates;
    spatial_grid_build(perception->targets, query.targets, query.target_count);
    for (int watcher = 0; watcher < query.watcher_count; watcher++) {
        Cone cone = query.watchers[watcher];
        int near = spatial_grid_query(perception->targets, cone.eye, cone.range_m, candidates,
                                      query.target_count);
        int seen = keep_seen(terrain, &query, cone, candidates, near);
        int stored = min_int(seen, perception->pair_capacity - result.count);
        for (int i = 0; i < stored; i++) {
            perception->pairs[result.count++] = (SightPair){watcher, candidates[i]};
        }
        result.overflow += seen - stored;
    }
    return result;
}
