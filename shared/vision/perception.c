#include "shared/vision/perception.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/vision/perception_scan.h"

Perception *perception_create(int target_capacity, int batch_pairs)
{
    Perception *perception = NEW(Perception);
    perception->grid = target_grid_create(target_capacity);
    perception->target_capacity = target_capacity;
    perception->in_bush = NEW_ARRAY(bool, target_capacity);
    perception->pairs = NEW_ARRAY(SightPair, batch_pairs + target_capacity + 1);
    perception->batch_pairs = batch_pairs;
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

/* cone_contains, operation for operation. */
KERNEL_INLINE unsigned lanes_in_cone(const Cone *cone, const float *xs, const float *ys)
{
    const FloatLanes dx = lanes_load(xs) - cone->eye.x;
    const FloatLanes dy = lanes_load(ys) - cone->eye.y;
    const FloatLanes squared = dx * dx + dy * dy;
    const IntLanes in_range = squared < cone->range_m * cone->range_m;
    if (cone_is_full_circle(*cone)) {
        return lanes_bits(in_range);
    }
    const FloatLanes ahead = cone->facing.x * dx + cone->facing.y * dy;
    const FloatLanes aside = lanes_abs(cone->facing.x * dy - cone->facing.y * dx);
    const IntLanes in_angle = ahead * cone->sin_half_fov > aside * cone->cos_half_fov;
    return lanes_bits(in_range & (in_angle | (squared == 0)));
}

static inline unsigned in_cone(const Cone *cone, const float *xs, const float *ys)
{
    return lanes_in_cone(cone, xs, ys) | lanes_in_cone(cone, xs + LANES, ys + LANES) << LANES;
}

__attribute__((noinline)) static void test_cones(const TargetGrid *grid, const Cone *cones,
                                                 int count, int *lists, uint8_t *inside)
{
    scan_cones(grid, cones, count, lists, inside, in_cone);
}

__attribute__((noinline)) static void cast_rays(Scan *scan, int count)
{
    scan_rays(scan, count, glance_portable);
}

/* Four running maxima, because one would make each watcher wait for the last. */
static float longest_range_m(const PerceptionQuery *query)
{
    float longest[4] = {0};
    int watcher = 0;
    for (; watcher + 4 <= query->watcher_count; watcher += 4) {
        longest[0] = maxf(query->watchers[watcher].range_m, longest[0]);
        longest[1] = maxf(query->watchers[watcher + 1].range_m, longest[1]);
        longest[2] = maxf(query->watchers[watcher + 2].range_m, longest[2]);
        longest[3] = maxf(query->watchers[watcher + 3].range_m, longest[3]);
    }
    for (; watcher < query->watcher_count; watcher++) {
        longest[0] = maxf(query->watchers[watcher].range_m, longest[0]);
    }
    return maxf(maxf(longest[0], longest[1]), maxf(longest[2], longest[3]));
}

SightPairs perception_run(Perception *perception, const Terrain *terrain, PerceptionQuery query)
{
    REQUIRE(query.target_count <= perception->target_capacity);
    const TileGrid *tiles = terrain_tiles(terrain);
    target_grid_build(&perception->grid, query.targets, query.target_count, longest_range_m(&query),
                      max_int(tiles->width, tiles->height));
    perception->any_in_bush = false;
    for (int target = 0; target < query.target_count; target++) {
        perception->in_bush[target] = terrain_point_in_bush(terrain, query.targets[target]);
        perception->any_in_bush |= perception->in_bush[target];
    }
    return perception_resume(perception, terrain, query, 0);
}

SightPairs perception_resume(Perception *perception, const Terrain *terrain, PerceptionQuery query,
                             int first_watcher)
{
#if SIMD_AVX2
    if (perception->uses_avx2) {
        return perception_scan_avx2(perception, terrain, &query, first_watcher);
    }
#endif
    return scan_all(perception, terrain, &query, first_watcher,
                    (ScanKernels){in_cone, test_cones, cast_rays});
}
