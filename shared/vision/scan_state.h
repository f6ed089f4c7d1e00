/* What the stages of a scan hand to one another. */
#pragma once

#include "shared/vision/cone_lanes.h"
#include "shared/vision/sight_path.h"

/* Each stage is a function of its own, to have the registers to itself. */
#define SCAN_STAGE __attribute__((noinline)) static

enum {
    SCAN_WATCHERS = 256, /* In a group. */
    SCAN_SLOTS = SCAN_WATCHERS * LANES,
    SCAN_PAIRS = 128, /* This many wait for their rays, and up to one block's more. */
    SCAN_PAIRS_ROOM = SCAN_PAIRS + LANES + 3 * WIDE,
    SCAN_HITS_PER_WORD = 8,
};

typedef struct {
    Vec2 from, to;
} ScanRay;

typedef struct {
    SightScan job;
    SightPairs result;

    /* The group. A slot is a watcher's place in it times LANES, plus a place in its block. */
    ConeLanes cones[SCAN_WATCHERS / WIDE];
    uint32_t blocks[SCAN_WATCHERS];      /* In bytes from the first. */
    uint64_t inside[SCAN_SLOTS / 64];    /* By slot: a target in the cone, or a link. */
    uint64_t linked[SCAN_WATCHERS / 64]; /* A bit for each whose list goes on. */
    uint16_t hits[SCAN_SLOTS + SCAN_HITS_PER_WORD];

    /* Inside their cones, with no ray cast yet. */
    int waiting;
    SightPair pairs[SCAN_PAIRS_ROOM];
    ScanRay rays[SCAN_PAIRS_ROOM];
} Scan;
