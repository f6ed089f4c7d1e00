/* The inside of a Perception, for its portable and its AVX2 path. */
#pragma once

#include "shared/math/simd.h"
#include "shared/vision/perception.h"
#include "shared/vision/target_grid.h"

struct Perception {
    TargetGrid grid;
    int target_capacity;
    bool *in_bush;    /* By target. */
    SightPair *pairs; /* With room for one more than the capacity. */
    int pair_capacity;
    bool uses_avx2;
};

/* Without a branch on `seen`, which no predictor could guess. */
static inline void perception_note(Perception *perception, SightPairs *result, SightPair pair,
                                   bool seen)
{
    const bool has_room = result->count < perception->pair_capacity;
    perception->pairs[result->count] = pair;
    result->count += seen & has_room;
    result->overflow += seen & !has_room;
}

static inline bool perception_bush_hides(const Perception *perception, const PerceptionQuery *query,
                                         Vec2 eye, int target)
{
    return perception->in_bush[target] &&
           !vec2_within(eye, query->targets[target], query->bush_reveal_m);
}

#if SIMD_AVX2
AVX2_FUNCTION SightPairs perception_scan_avx2(Perception *perception, const Terrain *terrain,
                                              const PerceptionQuery *query);
#endif
