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
    DOORS = 250,
    LAMPS = 500, /* They light about half of the floor. */
    /* Every sample is a new scene, so that no branch can be learnt. */
    SCENES = 201,
};

#define FOV_DEG 90.0F
#define RANGE_M 10.0F
#define BUSH_REVEAL_M 2.0F
#define LAMP_RANGE_M 6.0F
#define DARK_SIGHT 0.4F
/* An arccosine rounds differently from our test, so they may differ this near to a cone's side. */
#define EDGE_RAD 1e-5

static const double HALF_FOV_RAD = FOV_DEG / 2 * M_PI / 180;

typedef struct {
    Cone watchers[WATCHERS];
    Vec2 targets[TARGETS];
    bool is_dark;
    Cone lamps[LAMPS];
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
    for (int i = 0; scene->is_dark && i < LAMPS; i++) {
        scene->lamps[i] = cone_make(field_free_place(terrain, rng, 0.4F), 0, 360, LAMP_RANGE_M);
    }
}

static bool is_lit(const Scene *scene, const Terrain *terrain, Vec2 point)
{
    for (int i = 0; scene->is_dark && i < LAMPS; i++) {
        const Vec2 lamp = scene->lamps[i].eye;
        if (vec2_distance_squared(lamp, point) < LAMP_RANGE_M * LAMP_RANGE_M &&
            !terrain_ray(terrain, lamp, point, RAY_SIGHT).hit) {
            return true;
        }
    }
    return !scene->is_dark;
}

static void look_by_the_textbook(Scene *scene, const Terrain *terrain)
{
    /* Once for each target, or the lamps would flatter us. */
    bool lit[TARGETS];
    for (int target = 0; target < TARGETS; target++) {
        lit[target] = is_lit(scene, terrain, scene->targets[target]);
    }
    int count = 0;
    for (int watcher = 0; watcher < WATCHERS; watcher++) {
        const Cone cone = scene->watchers[watcher];
        for (int target = 0; target < TARGETS; target++) {
            const Vec2 point = scene->targets[target];
            const Vec2 offset = vec2_sub(point, cone.eye);
            const float distance = vec2_length(offset);
            if (distance < RANGE_M &&
                acosf(minf(vec2_dot(offset, cone.facing) / distance, 1)) < HALF_FOV_RAD &&
                (lit[target] || cone_is_near(cone, DARK_SIGHT, point)) &&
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
    const PerceptionQuery query = {scene->watchers, WATCHERS,      scene->targets,
                                   TARGETS,         BUSH_REVEAL_M, scene->is_dark,
                                   DARK_SIGHT,      scene->lamps,  LAMPS};
    const double start = measure_cpu_us();
    const SightPairs seen = perception_run(perception, terrain, query);
    const double spent = measure_cpu_us() - start;
    check(scene, seen);
    return spent;
}

typedef struct {
    const char *names[2]; /* With AVX2, and portable. */
    double targets[2];
    bool is_dark;
} Case;

static void compare(const Terrain *terrain, Rng *rng, Case which)
{
    Scene *scene = NEW(Scene);
    scene->is_dark = which.is_dark;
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
    for (int path = has_avx2 ? 0 : 1; path < 2; path++) {
        measure_row(which.names[path], slow / ours[path],
                    which.targets[path] > 0 ? AT_LEAST : NO_TARGET, which.targets[path],
                    "%.0f us against the textbook's %.0f", ours[path], slow);
    }
    perception_destroy(perception);
    free(scene);
}

/* Shut, and each on a tile of floor at the end of a wall. */
static void hang_doors(Terrain *terrain, Rng *rng)
{
    for (uint32_t hung = 0; hung < DOORS;) {
        const Vec2 place = field_free_place(terrain, rng, 0.1F);
        const int x = (int)place.x;
        const int y = (int)place.y;
        const int across = rng_below(rng, 2);
        const TileGrid *tiles = terrain_tiles(terrain);
        if (tile_grid_at(tiles, x - across, y - (1 - across)) == TILE_WALL &&
            tile_grid_at(tiles, x - 2 * across, y - 2 * (1 - across)) == TILE_WALL) {
            const TurnedBox door = turned_box_make(tile_centre(x, y), vec2(1, 1), 0);
            hung += terrain_add_wall(terrain, door, CLUTTER + 1 + hung, true);
        }
    }
}

void bench_vision(void)
{
    Rng rng = rng_make(1);
    Terrain *terrain = field_create(&rng, CLUTTER + DOORS);
    compare(
        terrain, &rng,
        (Case){{"Vision, AVX2: times faster", "Vision, portable: times faster"}, {60, 8}, false});
    for (uint32_t i = 1; i <= CLUTTER; i++) {
        const Vec2 place = field_free_place(terrain, &rng, 1);
        terrain_add_crate(terrain, turned_box_make(place, vec2(1.2F, 1), (float)i), i);
        terrain_add_bush(terrain, field_free_place(terrain, &rng, 1), 2.5F, i);
    }
    hang_doors(terrain, &rng);
    /* The dark spares some rays, so daylight has the same target. */
    compare(
        terrain, &rng,
        (Case){{"  among crates, bushes and doors, AVX2", "  the same, portable"}, {35, 0}, false});
    compare(terrain, &rng,
            (Case){{"  and in the dark, with lamps, AVX2", "  the same, portable"}, {35, 0}, true});
    terrain_destroy(terrain);
}
