#include "shared/vision/perception.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/physics/los_fast_path.h"
#include "shared/vision/target_grid.h"

/* The scan is written once, and compiled round the portable kernels and
 * round the AVX2 ones. It works in batches, one stage at a time, so that few branches wait for an
 * answer. */

enum {
    SCAN_WATCHERS = 256,        /* In a batch. */
    SCAN_ENTRIES = 8,           /* Of the grid, in one test of a cone. */
    SCAN_PAIRS = 128,           /* This many wait for their rays, and up to one test's more. */
    SCAN_LONG_LIST = UINT8_MAX, /* Asks for the whole list to be tested. */
    SCAN_PAIRS_ROOM = SCAN_PAIRS + SCAN_ENTRIES + LANES,
};

struct Perception {
    TargetGrid grid;
    int target_capacity;
    bool *in_bush; /* By target. */
    bool any_in_bush;
    SightPair *pairs; /* With room for a batch, one watcher's more, and one to spare. */
    int batch_pairs;
    bool uses_avx2;
};

/* A bit for each of SCAN_ENTRIES points for which cone_contains holds. */
typedef unsigned ConeKernel(const Cone *cone, const float *xs, const float *ys);

typedef struct {
    const Perception *perception;
    const Terrain *terrain;
    const PerceptionQuery *query;
    SightPair waiting[SCAN_PAIRS_ROOM]; /* Inside their cones, with no ray cast yet. */
    SightPairs result;
} Scan;

/* Settles the first `count` waiting pairs. */
typedef void RayStage(Scan *scan, int count);

/* The two stages are scan_cones and scan_rays. Each is a function of its own, to have the registers
 * to itself. */
typedef struct {
    ConeKernel *in_cone;
    void (*cones)(const TargetGrid *grid, const Cone *cones, int count, int *lists,
                  uint8_t *inside);
    RayStage *rays;
} ScanKernels;

KERNEL_INLINE int scan_drop_hidden(Scan *scan, int count)
{
    const PerceptionQuery *query = scan->query;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const SightPair pair = scan->waiting[i];
        scan->waiting[kept] = pair;
        kept += !scan->perception->in_bush[pair.target] ||
                vec2_within(query->watchers[pair.watcher].eye, query->targets[pair.target],
                            query->bush_reveal_m);
    }
    return kept;
}

KERNEL_INLINE void scan_keep_clear(Scan *scan, const LosLines *lines, const uint8_t *verdicts,
                                   int count)
{
    const PerceptionQuery *query = scan->query;
    SightPair *pairs = scan->perception->pairs;
    int total = scan->result.count;
    for (int i = 0; i < count; i++) {
        const SightPair pair = scan->waiting[i];
        int clear = verdicts[i];
        if (clear == LOS_UNSURE) {
            const Vec2 eye = query->watchers[pair.watcher].eye;
            clear = los_settle(scan->terrain, &lines[i / LANES], i % LANES, eye,
                               query->targets[pair.target]);
        }
        pairs[total] = pair;
        total += clear;
    }
    scan->result.count = total;
}

KERNEL_INLINE void scan_rays(Scan *scan, int count, LosKernel *kernel)
{
    if (scan->perception->any_in_bush) {
        count = scan_drop_hidden(scan, count);
    }
    const WallBits bits = *terrain_wall_bits(scan->terrain);
    const Cone *cones = scan->query->watchers;
    const Vec2 *targets = scan->query->targets;
    LosLines lines[SCAN_PAIRS_ROOM / LANES];
    /* Lanes past the count hold older pairs or zeros, which are as good to read. */
    for (int i = 0; i < count; i += LANES) {
        const SightPair *p = &scan->waiting[i];
        lines[i / LANES] =
            los_lines(&bits,
                      lanes_of_points(&cones[p[0].watcher].eye, &cones[p[1].watcher].eye,
                                      &cones[p[2].watcher].eye, &cones[p[3].watcher].eye),
                      lanes_of_points(&targets[p[0].target], &targets[p[1].target],
                                      &targets[p[2].target], &targets[p[3].target]));
    }
    uint8_t verdicts[SCAN_PAIRS_ROOM];
    for (int i = 0; i < count; i += LANES) {
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++) {
            verdicts[i + lane] = (uint8_t)kernel(&bits, &lines[i / LANES], lane);
        }
    }
    scan_keep_clear(scan, lines, verdicts, count);
}

static inline unsigned scan_first_entries(int count)
{
    return (1U << count) - 1;
}

/* For each cone: its list, and a bit for each entry of its list that is inside, or SCAN_LONG_LIST.
 */
KERNEL_INLINE void scan_cones(const TargetGrid *shared_grid, const Cone *cones, int count,
                              int *lists, uint8_t *inside, ConeKernel *in_cone)
{
    /* A copy, which the compiler can see that no store below changes. */
    const TargetGrid grid = *shared_grid;
    target_grid_lists(&grid, cones, count, lists);
    for (int i = 0; i < count; i++) {
        const size_t first = (unsigned)grid.starts[lists[i]];
        const int length = grid.starts[lists[i] + 1] - (int)first;
        inside[i] = length > SCAN_ENTRIES
                        ? SCAN_LONG_LIST
                        : (uint8_t)(in_cone(&cones[i], &grid.xs[first], &grid.ys[first]) &
                                    scan_first_entries(length));
    }
}

/* Adds a waiting pair for each bit of `found`, and returns the new count. No branch predictor can
 * tell whether there is a second, so two are always written. */
KERNEL_INLINE int scan_add(Scan *scan, int count, int watcher, const int *targets, unsigned found,
                           RayStage *rays)
{
    do {
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            const int entry = __builtin_ctz(found | 1U << (SCAN_ENTRIES - 1));
            scan->waiting[count] = (SightPair){watcher, targets[entry]};
            count += found != 0;
            found &= found - 1;
        }
    } while (found != 0);
    if (count < SCAN_PAIRS) {
        return count;
    }
    rays(scan, count);
    return 0;
}

KERNEL_INLINE int scan_long_list(Scan *scan, int count, int watcher, int list, ConeKernel *in_cone,
                                 RayStage *rays)
{
    const TargetGrid *grid = &scan->perception->grid;
    const Cone *cone = &scan->query->watchers[watcher];
    const int end = grid->starts[list + 1];
    for (int entry = grid->starts[list]; entry < end; entry += SCAN_ENTRIES) {
        const unsigned found = in_cone(cone, &grid->xs[entry], &grid->ys[entry]) &
                               scan_first_entries(min_int(end - entry, SCAN_ENTRIES));
        count = scan_add(scan, count, watcher, &grid->targets[entry], found, rays);
    }
    return count;
}

KERNEL_INLINE SightPairs scan_finish(Scan *scan, int waiting, int next_watcher, RayStage *rays)
{
    rays(scan, waiting);
    scan->result.next_watcher = next_watcher;
    return scan->result;
}

KERNEL_INLINE SightPairs scan_all(const Perception *perception, const Terrain *terrain,
                                  const PerceptionQuery *query, int first_watcher,
                                  ScanKernels kernels)
{
    const TargetGrid *grid = &perception->grid;
    Scan scan = {perception, terrain, query, .result = {.pairs = perception->pairs}};
    const int batch_pairs = perception->batch_pairs;
    int waiting = 0;
    for (int first = first_watcher; first < query->watcher_count; first += SCAN_WATCHERS) {
        const int count = min_int(query->watcher_count - first, SCAN_WATCHERS);
        int lists[SCAN_WATCHERS];
        uint8_t inside[SCAN_WATCHERS] = {0};
        kernels.cones(grid, &query->watchers[first], count, lists, inside);
        for (int word = 0; word < count; word += 64) {
            for (uint64_t left = lanes_nonzero_bytes(&inside[word]); left != 0; left &= left - 1) {
                const int i = word + __builtin_ctzll(left);
                if (scan.result.count + waiting > batch_pairs) {
                    return scan_finish(&scan, waiting, first + i, kernels.rays);
                }
                waiting =
                    inside[i] == SCAN_LONG_LIST
                        ? scan_long_list(&scan, waiting, first + i, lists[i], kernels.in_cone,
                                         kernels.rays)
                        : scan_add(&scan, waiting, first + i,
                                   &grid->targets[grid->starts[lists[i]]], inside[i], kernels.rays);
            }
        }
    }
    return scan_finish(&scan, waiting, query->watcher_count, kernels.rays);
}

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
    scan_rays(scan, count, los_portable);
}

#if SIMD_AVX2

/* cone_contains, operation for operation. */
AVX2_FUNCTION static inline unsigned in_cone_avx2(const Cone *cone, const float *xs,
                                                  const float *ys)
{
    const __m256 dx = _mm256_loadu_ps(xs) - cone->eye.x;
    const __m256 dy = _mm256_loadu_ps(ys) - cone->eye.y;
    const __m256 squared = dx * dx + dy * dy;
    const __m256 range = _mm256_broadcast_ss(&cone->range_m);
    const __m256 in_range = _mm256_cmp_ps(squared, range * range, _CMP_LT_OQ);
    if (cone_is_full_circle(*cone)) {
        return (unsigned)_mm256_movemask_ps(in_range);
    }
    const __m256 ahead = cone->facing.x * dx + cone->facing.y * dy;
    const __m256 aside =
        _mm256_andnot_ps(_mm256_set1_ps(-0.0F), cone->facing.x * dy - cone->facing.y * dx);
    const __m256 in_angle =
        _mm256_cmp_ps(ahead * cone->sin_half_fov, aside * cone->cos_half_fov, _CMP_GT_OQ);
    const __m256 on_eye = _mm256_cmp_ps(squared, _mm256_setzero_ps(), _CMP_EQ_OQ);
    return (unsigned)_mm256_movemask_ps(_mm256_and_ps(in_range, _mm256_or_ps(in_angle, on_eye)));
}

AVX2_FUNCTION __attribute__((flatten, noinline)) static void
test_cones_avx2(const TargetGrid *grid, const Cone *cones, int count, int *lists, uint8_t *inside)
{
    scan_cones(grid, cones, count, lists, inside, in_cone_avx2);
}

AVX2_FUNCTION __attribute__((flatten, noinline)) static void cast_rays_avx2(Scan *scan, int count)
{
    scan_rays(scan, count, los_avx2);
}

AVX2_FUNCTION static SightPairs scan_all_avx2(const Perception *perception, const Terrain *terrain,
                                              const PerceptionQuery *query, int first_watcher)
{
    return scan_all(perception, terrain, query, first_watcher,
                    (ScanKernels){in_cone_avx2, test_cones_avx2, cast_rays_avx2});
}

#endif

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
        return scan_all_avx2(perception, terrain, &query, first_watcher);
    }
#endif
    return scan_all(perception, terrain, &query, first_watcher,
                    (ScanKernels){in_cone, test_cones, cast_rays});
}
