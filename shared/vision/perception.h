/* Who sees whom, for every watcher at once. The answers are those of sight_sees. */
#pragma once

#include "shared/physics/terrain.h"
#include "shared/vision/cone.h"

typedef struct {
    const Cone *watchers;
    int watcher_count;
    const Vec2 *targets;
    int target_count; /* At most the capacity. */
    float bush_reveal_m;
} PerceptionQuery;

/* Indices into the query's arrays. */
typedef struct {
    int watcher;
    int target;
} SightPair;

typedef struct {
    const SightPair *pairs; /* By watcher, then by target. They hold until the next run. */
    int count;
    int overflow; /* How many more there were no room for. */
} SightPairs;

typedef struct Perception Perception;

Perception *perception_create(int target_capacity, int pair_capacity);
void perception_destroy(Perception *perception);

/* It uses AVX2 where the CPU has it, unless told not to. The answers are the same either way.
 * Returns whether it now does. */
bool perception_use_avx2(Perception *perception, bool wanted);

/* Never allocates. */
SightPairs perception_run(Perception *perception, const Terrain *terrain, PerceptionQuery query);
