/* The inside of a Perception. The scan is written once, and compiled round the portable kernels and
 * round the AVX2 ones. It works in batches, one stage at a time, so that few branches wait for an
 * answer. */
#pragma once

#include "shared/math/simd.h"
#include "shared/physics/glance.h"
#include "shared/vision/perception.h"
#include "shared/vision/target_grid.h"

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

KERNEL_INLINE void scan_keep_clear(Scan *scan, const GlanceLines *lines, const uint8_t *glances,
                                   int count)
{
    const PerceptionQuery *query = scan->query;
    SightPair *pairs = scan->perception->pairs;
    int total = scan->result.count;
    for (int i = 0; i < count; i++) {
        const SightPair pair = scan->waiting[i];
        int clear = glances[i];
        if (clear == GLANCE_UNSURE) {
            const Vec2 eye = query->watchers[pair.watcher].eye;
            clear = glance_settle(scan->terrain, &lines[i / LANES], i % LANES, eye,
                                  query->targets[pair.target]);
        }
        pairs[total] = pair;
        total += clear;
    }
    scan->result.count = total;
}

KERNEL_INLINE void scan_rays(Scan *scan, int count, GlanceKernel *glance)
{
    if (scan->perception->any_in_bush) {
        count = scan_drop_hidden(scan, count);
    }
    const WallBits bits = *terrain_wall_bits(scan->terrain);
    const Cone *cones = scan->query->watchers;
    const Vec2 *targets = scan->query->targets;
    GlanceLines lines[SCAN_PAIRS_ROOM / LANES];
    /* Lanes past the count hold older pairs or zeros, which are as good to read. */
    for (int i = 0; i < count; i += LANES) {
        const SightPair *p = &scan->waiting[i];
        lines[i / LANES] =
            glance_lines(&bits,
                         lanes_of_points(&cones[p[0].watcher].eye, &cones[p[1].watcher].eye,
                                         &cones[p[2].watcher].eye, &cones[p[3].watcher].eye),
                         lanes_of_points(&targets[p[0].target], &targets[p[1].target],
                                         &targets[p[2].target], &targets[p[3].target]));
    }
    uint8_t glances[SCAN_PAIRS_ROOM];
    for (int i = 0; i < count; i += LANES) {
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++) {
            glances[i + lane] = (uint8_t)glance(&bits, &lines[i / LANES], lane);
        }
    }
    scan_keep_clear(scan, lines, glances, count);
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

#if SIMD_AVX2
AVX2_FUNCTION SightPairs perception_scan_avx2(const Perception *perception, const Terrain *terrain,
                                              const PerceptionQuery *query, int first_watcher);
#endif
