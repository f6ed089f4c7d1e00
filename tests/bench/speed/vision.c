/* Batched vision beside the textbook loop over every pair. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/vision/perception.h"
#include "shared/vision/sight.h"
#include "tests/bench/speed/benchmarks.h"
#include "tests/bench/speed/field.h"
#include "tests/bench/speed/measure.h"

enum {
    WATCHERS = 10000,
    TARGETS = 256,
    PAIRS_MAX = 4 * WATCHERS,
    CLUTTER = 1000, /* Crates, and as many bushes. */
    /* Every sample is a new scene, so that no branch can be learnt. */
    SCENES = 201,
};

#define FOV_DEG 90.0F
#define RANGE_M 10.0F
#define BUSH_REVEAL_M 2.0F
/* An arccosine rounds differently from our test, so they may differ this near to a cone's side. */
#define EDGE_RAD 1e-5

static const double HALF_FOV_RAD = FOV_DEG / 2 * M_PI / 180;

typedef struct {
    Cone watchers[WATCHERS];
    Vec2 targets[TARGETS];
    SightPair expected[PAIRS_MAX];
    int expected_count;
} Scene;

static void deal(Scene *scene, const Terrain *terrain, Rng *rng)
{
    for (int i = 0; i < WATCHERS; i++) {
        const Vec2 eye = field_free_place(terrain, rng, 0.4F);
        scene->watchers[i] = cone_make(eye, rng_range(rng, 0, 360), FOV_DEG, RANGE_M);
    }
    for (int i = 0; i < TARGETS; i++) {
        scene->targets[i] = field_free_place(terrain, rng, 0.4F);
    }
}

static void look_by_the_textbook(Scene *scene, const Terrain *terrain)
{
    int count = 0;
    for (int watcher = 0; watcher < WATCHERS; watcher++) {
        const Cone cone = scene->watchers[watcher];
        for (int target = 0; target < TARGETS; target++) {
            const Vec2 point = scene->targets[target];
            const Vec2 offset = vec2_sub(point, cone.eye);
            const float distance = vec2_length(offset);
            if (distance < RANGE_M &&
                acosf(minf(vec2_dot(offset, cone.facing) / distance, 1)) < HALF_FOV_RAD &&
                !sight_bush_hides(terrain, cone.eye, point, BUSH_REVEAL_M) &&
                !terrain_ray(terrain, cone.eye, point, RAY_SIGHT).hit && count < PAIRS_MAX) {
                scene->expected[count++] = (SightPair){watcher, target};
            }
        }
    }
    scene->expected_count = count;
}

static bool is_on_an_edge(const Scene *scene, SightPair pair)
{
    const Cone cone = scene->watchers[pair.watcher];
    const Vec2 offset = vec2_sub(scene->targets[pair.target], cone.eye);
    const Vec2 local = vec2_to_frame(offset, cone.facing);
    return fabs(fabs(atan2((double)local.y, (double)local.x)) - HALF_FOV_RAD) < EDGE_RAD ||
           fabsf(vec2_length(offset) - RANGE_M) < RANGE_M * EDGE_RAD;
}

static int rank(const SightPair *pairs, int index, int count)
{
    return index < count ? pairs[index].watcher * TARGETS + pairs[index].target
                         : WATCHERS * TARGETS;
}

static void check(const Scene *scene, SightPairs seen)
{
    for (int i = 0, j = 0; i < seen.count || j < scene->expected_count;) {
        const int ours = rank(seen.pairs, i, seen.count);
        const int theirs = rank(scene->expected, j, scene->expected_count);
        if (ours != theirs &&
            !is_on_an_edge(scene, ours < theirs ? seen.pairs[i] : scene->expected[j])) {
            measure_fail("batched vision disagrees with the textbook loop");
        }
        i += ours <= theirs;
        j += theirs <= ours;
    }
}

static double time_batch(Perception *perception, const Terrain *terrain, const Scene *scene)
{
    const PerceptionQuery query = {scene->watchers, WATCHERS, scene->targets, TARGETS,
                                   BUSH_REVEAL_M};
    const double start = measure_cpu_us();
    const SightPairs seen = perception_run(perception, terrain, query);
    const double spent = measure_cpu_us() - start;
    check(scene, seen);
    return spent;
}

static void compare(const Terrain *terrain, Rng *rng, bool cluttered)
{
    Scene *scene = NEW(Scene);
    Perception *perception = perception_create(TARGETS, PAIRS_MAX);
    double textbook[SCENES];
    double portable[SCENES];
    double avx2[SCENES];
    bool has_avx2 = false;
    for (int i = 0; i < SCENES; i++) {
        deal(scene, terrain, rng);
        const double start = measure_cpu_us();
        look_by_the_textbook(scene, terrain);
        textbook[i] = measure_cpu_us() - start;
        has_avx2 = perception_use_avx2(perception, true);
        avx2[i] = time_batch(perception, terrain, scene);
        perception_use_avx2(perception, false);
        portable[i] = time_batch(perception, terrain, scene);
    }
    const double slow = measure_median(textbook, SCENES);
    const double ours[] = {measure_median(avx2, SCENES), measure_median(portable, SCENES)};
    static const char *const names[2][2] = {
        {"Vision, AVX2: times faster", "Vision, portable: times faster"},
        {"  with crates and bushes, AVX2", "  with crates and bushes, portable"}};
    for (int path = has_avx2 ? 0 : 1; path < 2; path++) {
        measure_row(names[cluttered][path], slow / ours[path], cluttered ? NO_TARGET : AT_LEAST,
                    path == 0 ? 50 : 8, "%.0f us against the textbook's %.0f", ours[path], slow);
    }
    perception_destroy(perception);
    free(scene);
}

void bench_vision(void)
{
    Rng rng = rng_make(1);
    Terrain *terrain = field_create(&rng, CLUTTER);
    compare(terrain, &rng, false);
    for (uint32_t i = 1; i <= CLUTTER; i++) {
        const Vec2 place = field_free_place(terrain, &rng, 1);
        terrain_add_crate(terrain, turned_box_make(place, vec2(1.2F, 1), (float)i), i);
        terrain_add_bush(terrain, field_free_place(terrain, &rng, 1), 2.5F, i);
    }
    compare(terrain, &rng, true);
    terrain_destroy(terrain);
}
