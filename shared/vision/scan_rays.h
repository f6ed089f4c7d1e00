/* The stages of a scan that find which of the waiting pairs can be seen. */
#pragma once

#include "shared/physics/los_fast_path.h"
#include "shared/vision/scan_state.h"

/* Drops the waiting pairs whose targets are too far off for their cover. */
SCAN_STAGE void scan_cover(Scan *scan)
{
    const PerceptionQuery query = scan->job.query;
    const uint8_t *cover = scan->job.cover;
    const size_t count = (unsigned)scan->waiting;
    uint16_t covered[SCAN_PAIRS_ROOM];
    size_t covered_count = 0;
    for (size_t i = 0; i < count; i++) {
        covered[covered_count] = (uint16_t)i;
        covered_count += cover[scan->pairs[i].target] != 0;
    }
    bool hidden[SCAN_PAIRS_ROOM] = {0};
    for (size_t k = 0; k < covered_count; k++) {
        const SightPair pair = scan->pairs[covered[k]];
        const ScanRay ray = scan->rays[covered[k]];
        const unsigned too_far =
            COVER_BUSH * !vec2_within(ray.from, ray.to, query.bush_reveal_m) +
            COVER_DARK * !cone_is_near(query.watchers[pair.watcher], query.dark_sight, ray.to);
        hidden[covered[k]] = (cover[pair.target] & too_far) != 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        scan->pairs[kept] = scan->pairs[i];
        scan->rays[kept] = scan->rays[i];
        kept += !hidden[i];
    }
    scan->waiting = (int)kept;
}

/* The waiting rays, on their way to a verdict. */
typedef struct {
    WallBits bits;
    LosLines lines[SCAN_PAIRS_ROOM / WIDE];
    int verdicts[SCAN_PAIRS_ROOM];
    int unsure[SCAN_PAIRS_ROOM];
} ScanVerdicts;

/* Returns how many are unsure. */
SCAN_STAGE int scan_verdicts(const Scan *scan, ScanVerdicts *restrict work)
{
    const WallBits bits = work->bits;
    const unsigned count = scan->waiting;
    /* Lanes past the count hold older rays or zeros, which are as good to read. */
    for (unsigned i = 0; i < count; i += WIDE) {
        const WideFields ends = wide_transpose_array(&scan->rays[i], sizeof(ScanRay));
        los_lines(&bits, (PointWide){ends.field[0], ends.field[1]},
                  (PointWide){ends.field[2], ends.field[3]}, &work->lines[i / WIDE]);
        los_prefetch(&bits, &work->lines[i / WIDE]);
    }
    for (unsigned i = 0; i < count; i += WIDE) {
        const IntWide verdicts = los_glance(&bits, &work->lines[i / WIDE]);
        memcpy(&work->verdicts[i], &verdicts, sizeof verdicts);
    }
    memset(&work->verdicts[count], 0, WIDE * sizeof(int));
    int second_looks = 0;
    for (unsigned i = 0; i < count; i += WIDE) {
        const BitsWide verdicts = wide_load_bits((const uint32_t *)&work->verdicts[i]);
        second_looks +=
            wide_list(wide_bits(verdicts == LOS_UNSURE), (int)i, &work->unsure[second_looks]);
    }
    int unsure = 0;
    for (int k = 0; k < second_looks; k++) {
        const unsigned i = work->unsure[k];
        const LosVerdict verdict = los_verdict(&bits, &work->lines[i / WIDE], i % WIDE);
        work->verdicts[i] = verdict;
        work->unsure[unsure] = (int)i;
        unsure += verdict == LOS_UNSURE;
    }
    return unsure;
}

_Static_assert(SCAN_PAIRS_ROOM <= (int)CRATE_PASSAGES_MAX, "Every ray may pass a crate");

/* Leaves LOS_BLOCKED, which is zero, in the verdict of every unsure line that is not clear. */
SCAN_STAGE void scan_doubts(const Scan *scan, ScanVerdicts *work, int unsure)
{
    const Terrain *terrain = scan->job.terrain;
    CratePassage passages[SCAN_PAIRS_ROOM];
    int passage_count = 0;
    for (int k = 0; k < unsure; k++) {
        const unsigned i = work->unsure[k];
        const LosLines *lines = &work->lines[i / WIDE];
        const int lane = i % WIDE;
        const ScanRay ray = scan->rays[i];
        CratePassage *passage = &passages[passage_count];
        if (!los_is_one_read(lines, lane) || los_passage(&work->bits, lines, lane, 0, passage)) {
            work->verdicts[i] =
                los_settle(terrain, lines, lane, ray.from, ray.to) ? LOS_CLEAR : LOS_BLOCKED;
            continue;
        }
        passage->from = ray.from;
        passage->to = ray.to;
        passage->line = (int)i;
        passage_count++;
    }
    los_test_crates(terrain, passages, passage_count, work->verdicts);
}

/* Moves the waiting pairs that can be seen to the result. */
SCAN_STAGE void scan_rays(Scan *scan)
{
    if (scan->job.cover != NULL) {
        scan_cover(scan);
    }
    const int count = scan->waiting;
    ScanVerdicts work;
    work.bits = *terrain_wall_bits(scan->job.terrain);
    if (terrain_obstacle_count(scan->job.terrain) == 0) {
        /* They are equal, and one takes half the cache. */
        work.bits.suspects = work.bits.walls;
    }
    const int unsure = scan_verdicts(scan, &work);
    scan_doubts(scan, &work, unsure);
    SightPair *next = &scan->result.pairs[scan->result.count];
    for (int i = 0; i < count; i++) {
        *next = scan->pairs[i];
        next += work.verdicts[i] != LOS_BLOCKED;
    }
    scan->result.count = (int)(next - scan->result.pairs);
    scan->waiting = 0;
}
