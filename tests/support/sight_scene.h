/* Awkward scenes in which batched vision must agree with a ray for every pair. They need no test
 * library, so that .ci/cross can run them on any machine. */
#pragma once

#include "shared/vision/perception.h"
#include "shared/vision/sight.h"
#include "tests/support/ground.h"

/* More watchers than one group, and no whole number of lanes. */
enum { SIGHT_SCENES = 24, SIGHT_WATCHERS = 603, SIGHT_TARGETS = 150, SIGHT_LIGHTS = 30 };

typedef struct {
    int seen;
    int wrong;
} SightTally;

/* On a grid of half tiles, many lines run along borders and exactly through corners. */
static inline Vec2 awkward_point(Rng *rng, float low, float high, bool on_grid)
{
    Vec2 point = random_point(rng, low, high);
    return on_grid ? vec2(roundf(2 * point.x) / 2, roundf(2 * point.y) / 2) : point;
}

static inline bool sight_scene_reaches(const Terrain *terrain, Cone cone, Vec2 point)
{
    return cone_contains(cone, point) && !terrain_ray(terrain, cone.eye, point, RAY_SIGHT).hit;
}

static inline bool sight_scene_sees(const Terrain *terrain, const PerceptionQuery *query, Cone cone,
                                    Vec2 point)
{
    if (!sight_scene_reaches(terrain, cone, point) ||
        sight_bush_hides(terrain, cone.eye, point, query->bush_reveal_m)) {
        return false;
    }
    bool lit = !query->is_dark || cone_is_near(cone, query->dark_sight, point);
    for (int i = 0; !lit && i < query->light_count; i++) {
        lit = sight_scene_reaches(terrain, query->lights[i], point);
    }
    return lit;
}

static inline void sight_scene_tally(Perception *perception, const Terrain *terrain,
                                     PerceptionQuery query, SightTally *tally)
{
    SightPairs batch = perception_run(perception, terrain, query);
    int next = 0;
    for (int watcher = 0; watcher < query.watcher_count; watcher++) {
        if (watcher == batch.next_watcher) {
            tally->wrong += batch.count - next;
            batch = perception_resume(perception, terrain, query, watcher);
            next = 0;
        }
        for (int target = 0; target < query.target_count; target++) {
            const bool listed = next < batch.count && batch.pairs[next].watcher == watcher &&
                                batch.pairs[next].target == target;
            next += listed;
            tally->seen += listed;
            tally->wrong += listed != sight_scene_sees(terrain, &query, query.watchers[watcher],
                                                       query.targets[target]);
        }
    }
    tally->wrong += batch.count - next + (batch.next_watcher != query.watcher_count);
}

static inline SightTally sight_scene_compare(int scene, bool avx2)
{
    Rng rng = rng_make(12 + scene);
    const float side = 40.0F + 8 * (float)(scene % 8);
    const bool on_grid = scene % 2;
    Terrain *terrain = ground_random(&rng, (int)side, scene % 7 ? 40 : 0);
    Cone cones[SIGHT_WATCHERS];
    Vec2 targets[SIGHT_TARGETS];
    for (int i = 0; i < SIGHT_WATCHERS; i++) {
        /* Some points are off the map, and some ranges are past the grid's reach. */
        const Vec2 eye = awkward_point(&rng, -1, side + 1, on_grid);
        cones[i] =
            cone_make(eye, (float)i * 15, (float)(i % 13) * 30, (float)(4 + i % (4 + 2 * scene)));
        targets[i % SIGHT_TARGETS] = i % 50 == 0 ? eye : awkward_point(&rng, -1, side + 1, on_grid);
        if (i % 2 == 0) {
            terrain_add_bush(terrain, random_point(&rng, 0, side), 2, i);
        }
    }
    targets[7] = scene % 5 == 0 ? vec2(NAN, 5) : targets[7];
    /* With few targets, most lists fit one block. */
    const PerceptionQuery query = {
        cones,       SIGHT_WATCHERS - scene, targets, scene % 3 ? SIGHT_TARGETS : 40,
        2,           scene % 4 >= 2,         0.4F,    &cones[100],
        SIGHT_LIGHTS};
    Perception *perception = perception_create(SIGHT_TARGETS, scene % 5 == 1 ? 20 : 1 << 16);
    perception_use_avx2(perception, avx2);
    /* The first run has to grow its grid, and the second starts with the right one. */
    SightTally tally = {0};
    sight_scene_tally(perception, terrain, query, &tally);
    sight_scene_tally(perception, terrain, query, &tally);
    perception_destroy(perception);
    terrain_destroy(terrain);
    return tally;
}
