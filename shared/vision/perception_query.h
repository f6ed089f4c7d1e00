/* What perception is asked, and what it answers. */
#pragma once

#include "shared/vision/cone.h"

typedef struct {
    const Cone *watchers;
    int watcher_count;
    const Vec2 *targets;
    int target_count; /* At most the capacity. */
    float bush_reveal_m;
    /* In the dark, a target that no light reaches is seen only within this share of the range. */
    bool is_dark;
    float dark_sight;
    const Cone *lights;
    int light_count;
} PerceptionQuery;

/* Indices into the query's arrays. */
typedef struct {
    int watcher;
    int target;
} SightPair;

typedef struct {
    SightPair *pairs; /* By watcher, then by target. They hold until the next batch. */
    int count;
    int next_watcher; /* These are all the pairs of the watchers up to this one. */
} SightPairs;
