/* The loops behind a SightPath. A scan takes a group of watchers through one stage at a time, so
 * that few branches wait for an answer: cells, cones, pairs, cover and rays. */
#pragma once

#include "shared/vision/scan_cones.h"
#include "shared/vision/scan_rays.h"

/* The rest of a list that is longer than a block. */
SCAN_STAGE void scan_links(Scan *scan, int watcher, int block)
{
    const TargetGrid *grid = scan->job.grid;
    const Cone *cone = &scan->job.query.watchers[watcher];
    ConeLanes lanes;
    cone_lanes_read(cone, 0, &lanes);
    for (;;) {
        const TargetBlock *places = &grid->blocks[block];
        const int *targets = &grid->targets[block * LANES];
        const unsigned inside =
            wide_bits(cone_lanes_contain(&lanes, wide_repeat(places->xs), wide_repeat(places->ys)));
        int waiting = scan->waiting;
#pragma GCC unroll 4
        for (int slot = 0; slot < LANES; slot++) {
            scan->pairs[waiting] = (SightPair){watcher, targets[slot]};
            scan->rays[waiting] = (ScanRay){cone->eye, {places->xs[slot], places->ys[slot]}};
            waiting += (int)(inside >> slot & 1);
        }
        scan->waiting = waiting;
        if (waiting >= SCAN_PAIRS) {
            scan_rays(scan);
        }
        if (!isnan(places->xs[LANES - 1])) {
            return;
        }
        block = -targets[LANES - 1];
    }
}

/* Turns hits into waiting pairs, until there are `limit` of those or a hit is a link. Returns the
 * hit at which it stopped. */
KERNEL_INLINE int scan_plain_hits(Scan *scan, int first_watcher, int hit, int hit_count, int limit)
{
    const int *targets = scan->job.grid->targets;
    const Cone *cones = scan->job.query.watchers;
    const Vec2 *points = scan->job.query.targets;
    const int end = min_int(hit_count, hit + limit - scan->waiting);
    size_t waiting = (unsigned)scan->waiting;
    for (; hit < end; hit++, waiting++) {
        const unsigned slot = scan->hits[hit];
        const int watcher = first_watcher + (int)(slot / LANES);
        const int target =
            targets[scan->blocks[slot / LANES] / sizeof(TargetBlock) * LANES + slot % LANES];
        if (target < 0) {
            break;
        }
        scan->pairs[waiting] = (SightPair){watcher, target};
        scan->rays[waiting] = (ScanRay){cones[watcher].eye, points[target]};
    }
    scan->waiting = (int)waiting;
    return hit;
}

/* Returns how many of the group's watchers the batch had room for. */
SCAN_STAGE int scan_pairs(Scan *scan, int first_watcher, int count)
{
    const int hit_count = scan_hits(scan, count);
    for (int hit = 0; hit < hit_count;) {
        if (scan->waiting >= SCAN_PAIRS) {
            scan_rays(scan);
        }
        const int place = scan->hits[hit] / LANES;
        const int room = scan->job.batch_pairs - scan->result.count;
        if (scan->waiting > room && (hit == 0 || scan->hits[hit - 1] / LANES != place)) {
            return place;
        }
        const int limit = max_int(min_int(room, SCAN_PAIRS), scan->waiting + 1);
        hit = scan_plain_hits(scan, first_watcher, hit, hit_count, limit);
        if (hit < hit_count && scan->waiting < limit) {
            const int linked = scan->hits[hit++] / LANES;
            const size_t block = scan->blocks[linked] / sizeof(TargetBlock);
            scan_links(scan, first_watcher + linked,
                       -scan->job.grid->targets[block * LANES + LANES - 1]);
        }
    }
    return count;
}

static SightPairs scan_all(const SightScan *job, int first_watcher)
{
    const PerceptionQuery *query = &job->query;
    Scan scan;
    scan.job = *job;
    scan.result = (SightPairs){.pairs = job->pairs};
    scan.waiting = 0;
    memset(scan.rays, 0, sizeof scan.rays);
    float longest_m = 0;
    int next = first_watcher;
    for (bool has_room = true; has_room && next < query->watcher_count;) {
        const int count = min_int(query->watcher_count - next, SCAN_WATCHERS);
        longest_m = maxf(scan_cells(&scan, &query->watchers[next], count), longest_m);
        if (longest_m > job->grid->reach_m) {
            /* A grid grows by whole metres, which bounds how often it is built. */
            target_grid_build(job->grid, query->targets, query->target_count, ceilf(longest_m));
            continue;
        }
        scan_cones(&scan, count);
        scan_second_blocks(&scan, count);
        const int done = scan_pairs(&scan, next, count);
        has_room = done == count;
        next += done;
    }
    scan_rays(&scan);
    *job->reach_m = maxf(longest_m, *job->reach_m);
    scan.result.next_watcher = next;
    return scan.result;
}

static bool scan_one_line(const Terrain *terrain, Vec2 eye, Vec2 target)
{
    return los_is_clear(terrain, eye, target);
}
