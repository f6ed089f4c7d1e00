#include "shared/vision/perception.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/vision/perception_state.h"

Perception *perception_create(int target_capacity, int pair_capacity)
{
    Perception *perception = NEW(Perception);
    perception->grid = target_grid_create(target_capacity);
    perception->target_capacity = target_capacity;
    perception->in_bush = NEW_ARRAY(bool, target_capacity);
    perception->pairs = NEW_ARRAY(SightPair, pair_capacity + 1);
    perception->pair_capacity = pair_capacity;
    perception->uses_avx2 = simd_has_avx2();
    return perception;
}

void perception_destroy(Perception *perception)
{
    if (perception == NULL) {
        return;
    }
    target_grid_destroy(&perception->grid);
    free(perception->in_bush);
    free(perception->pairs);
    free(perception);
}

bool perception_use_avx2(Perception *perception, bool wanted)
{
    perception->uses_avx2 = wanted && simd_has_avx2();
    return perception->uses_avx2;
}

/* cone_contains without its early exits, which no branch predictor could guess. */
static inline bool is_inside(const Cone *cone, bool full_circle, Vec2 point)
{
    const Vec2 offset = vec2_sub(point, cone->eye);
    const float squared = vec2_length_squared(offset);
    const Vec2 local = vec2_to_frame(offset, cone->facing);
    const int in_angle = local.x * cone->sin_half_fov > fabsf(local.y) * cone->cos_half_fov;
    return (squared < cone->range_m * cone->range_m) & (in_angle | (squared == 0) | full_circle);
}

static SightPairs scan_portable(Perception *perception, const Terrain *terrain,
                                const PerceptionQuery *query)
{
    const TargetGrid *grid = &perception->grid;
    SightPairs result = {.pairs = perception->pairs};
    for (int watcher = 0; watcher < query->watcher_count; watcher++) {
        const Cone cone = query->watchers[watcher];
        const bool full_circle = cone_is_full_circle(cone);
        const int list = target_grid_list(grid, cone.eye, cone.range_m);
        for (int entry = grid->starts[list]; entry < grid->starts[list + 1]; entry++) {
            const Vec2 point = {grid->xs[entry], grid->ys[entry]};
            const int target = grid->targets[entry];
            if (is_inside(&cone, full_circle, point) &&
                !perception_bush_hides(perception, query, cone.eye, target)) {
                perception_note(perception, &result, (SightPair){watcher, target},
                                !terrain_ray(terrain, cone.eye, point, RAY_SIGHT).hit);
            }
        }
    }
    return result;
}

/* Four running maxima, because one would make each watcher wait for the last. */
static float longest_range_m(const PerceptionQuery *query)
{
    float longest[4] = {0};
    int watcher = 0;
    for (; watcher + 4 <= query->watcher_count; watcher += 4) {
        longest[0] = maxf(longest[0], query->watchers[watcher].range_m);
        longest[1] = maxf(longest[1], query->watchers[watcher + 1].range_m);
        longest[2] = maxf(longest[2], query->watchers[watcher + 2].range_m);
        longest[3] = maxf(longest[3], query->watchers[watcher + 3].range_m);
    }
    for (; watcher < query->watcher_count; watcher++) {
        longest[0] = maxf(longest[0], query->watchers[watcher].range_m);
    }
    return maxf(maxf(longest[0], longest[1]), maxf(longest[2], longest[3]));
}

SightPairs perception_run(Perception *perception, const Terrain *terrain, PerceptionQuery query)
{
    REQUIRE(query.target_count <= perception->target_capacity);
    const TileGrid *tiles = terrain_tiles(terrain);
    target_grid_build(&perception->grid, query.targets, query.target_count, longest_range_m(&query),
                      max_int(tiles->width, tiles->height));
    for (int target = 0; target < query.target_count; target++) {
        perception->in_bush[target] = terrain_point_in_bush(terrain, query.targets[target]);
    }
#if SIMD_AVX2
    if (perception->uses_avx2) {
        return perception_scan_avx2(perception, terrain, &query);
    }
#endif
    return scan_portable(perception, terrain, &query);
}
