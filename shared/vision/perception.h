/* Who sees whom, for every watcher at once. The answers are those of sight_sees, less what the
 * dark hides. */
#pragma once

#include "shared/physics/terrain.h"
#include "shared/vision/perception_query.h"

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
