/* Who sees whom, for every watcher at once. The answers are those of sight_sees, less what the
 * dark hides. */
#pragma once

#include "shared/physics/terrain.h"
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

typedef struct Perception Perception;

/* A batch ends with the watcher that takes it past `batch_pairs`. */
Perception *perception_create(int target_capacity, int batch_pairs);
void perception_destroy(Perception *perception);

/* It uses AVX2 where the CPU has it, unless told not to. The answers are the same either way.
 * Returns whether it now does. */
bool perception_use_avx2(Perception *perception, bool wanted);

/* The first batch, which is nearly always the only one. Never allocates. */
SightPairs perception_run(Perception *perception, const Terrain *terrain, PerceptionQuery query);

/* A batch from that watcher on, with the targets of the last run. Never allocates. */
SightPairs perception_resume(Perception *perception, const Terrain *terrain, PerceptionQuery query,
                             int first_watcher);
