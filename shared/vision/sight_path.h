/* The loops of sight, which sight_kernel.h has once and each path compiles for its instruction set.
 */
#pragma once

#include "shared/math/simd.h"
#include "shared/physics/terrain.h"
#include "shared/vision/perception_query.h"
#include "shared/vision/target_grid.h"

/* What limits the distance from which a target is seen. */
typedef enum { COVER_BUSH = 1 << 0, COVER_DARK = 1 << 1 } Cover;

/* A batch of pairs to find. */
typedef struct {
    const Terrain *terrain;
    PerceptionQuery query; /* Its lights are not read. */
    const uint8_t *cover;  /* Cover bits by target, or NULL if none has any. */
    TargetGrid *grid;      /* Built again whenever a cone reaches further than it does. */
    float *reach_m;        /* Raised to the longest that a cone needs. */
    SightPair *pairs;      /* With room for a batch, one watcher's more, and one to spare. */
    int batch_pairs;
} SightScan;

typedef struct {
    SightPairs (*scan)(const SightScan *job, int first_watcher);
    bool (*is_clear)(const Terrain *terrain, Vec2 eye, Vec2 target);
} SightPath;

extern const SightPath sight_portable;
/* Only for a processor of which simd_has_avx2 holds. */
extern const SightPath sight_avx2;
