/* Walking circles among walls, beside two general physics engines at each of their settings. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/physics/spatial_grid.h"
#include "tests/bench/speed/benchmarks.h"
#include "tests/bench/speed/engine.h"
#include "tests/bench/speed/field.h"
#include "tests/bench/speed/measure.h"

enum {
    BODIES = 10000,
    STEPS = 121,
    TURN_STEPS = 120, /* Each body picks a new heading this often. */
    WALLS_MAX = FIELD_SIDE * FIELD_SIDE / 8,
};

#define SPEED_M_S 3.0F
/* The engines must move the crowd equally far to within this share, or the work differs. */
#define TRAVEL_TOLERANCE 0.05

typedef struct {
    Terrain *terrain;
    SpatialGrid *grid;
    EngineWall walls[WALLS_MAX];
    EnginePoint starts[BODIES];
    EnginePoint velocities[BODIES];
    EnginePoint positions[BODIES];
    Vec2 points[BODIES];
    EngineScene scene;
} Course;

typedef struct {
    char setting[64];
    double step_us;
    double worst_overlap_m;
    double travel_m;
} Result;

static int take_run(TileGrid *tiles, int x, int y, int step_x, int step_y)
{
    int length = 0;
    for (; tile_grid_contains(tiles, x, y) && tile_grid_at(tiles, x, y) == TILE_WALL; length++) {
        tile_grid_set(tiles, x, y, TILE_FLOOR);
        x += step_x;
        y += step_y;
    }
    return length;
}

static int join_walls(const Terrain *terrain, EngineWall *walls)
{
    TileGrid left = tile_grid_copy(terrain_tiles(terrain));
    int count = 0;
    for (int y = 0; y < FIELD_SIDE; y++) {
        for (int x = 0; x < FIELD_SIDE; x++) {
            const int width = take_run(&left, x, y, 1, 0);
            const int height = width == 1 ? 1 + take_run(&left, x, y + 1, 0, 1) : 1;
            if (width > 0) {
                walls[count++] =
                    (EngineWall){{(float)x, (float)y}, {(float)(x + width), (float)(y + height)}};
            }
        }
    }
    tile_grid_destroy(&left);
    return count;
}

/* One body to a tile, so that none starts inside another. */
static void place_bodies(Course *course, Rng *rng)
{
    TileGrid taken = tile_grid_copy(terrain_tiles(course->terrain));
    for (int placed = 0; placed < BODIES;) {
        const int x = rng_below(rng, FIELD_SIDE);
        const int y = rng_below(rng, FIELD_SIDE);
        if (tile_grid_at(&taken, x, y) == TILE_FLOOR) {
            tile_grid_set(&taken, x, y, TILE_WALL);
            course->starts[placed++] = (EnginePoint){(float)x + 0.5F, (float)y + 0.5F};
        }
    }
    tile_grid_destroy(&taken);
}

static void turn_some(Course *course, Rng *rng, int step)
{
    for (int i = 0; i < BODIES; i++) {
        if (step == 0 || (i + step) % TURN_STEPS == 0) {
            const Vec2 velocity = vec2_from_angle(SPEED_M_S, rng_range(rng, 0, 360));
            course->velocities[i] = (EnginePoint){velocity.x, velocity.y};
        }
    }
}

static void inspect(Course *course, Result *result)
{
    for (int i = 0; i < BODIES; i++) {
        const Vec2 point = {course->positions[i].x, course->positions[i].y};
        result->travel_m += vec2_distance(course->points[i], point);
        course->points[i] = point;
    }
    spatial_grid_build(course->grid, course->points, BODIES);
    float worst = 0;
    for (int i = 0; i < BODIES; i++) {
        const Vec2 point = course->points[i];
        worst = maxf(worst, terrain_depth(course->terrain, (Circle){point, ENGINE_RADIUS_M}, 0));
        int near[32];
        const int count =
            spatial_grid_query(course->grid, point, 2 * ENGINE_RADIUS_M, near, COUNT_OF(near));
        for (int n = 0; n < count; n++) {
            const float overlap =
                2 * ENGINE_RADIUS_M - vec2_distance(point, course->points[near[n]]);
            worst = near[n] != i ? maxf(worst, overlap) : worst;
        }
    }
    result->worst_overlap_m = fmax(result->worst_overlap_m, worst);
}

static Result run(Course *course, const Engine *engine, int setting)
{
    Result result = {0};
    void *state = engine->create(&course->scene, setting, result.setting);
    for (int i = 0; i < BODIES; i++) {
        course->points[i] = vec2(course->starts[i].x, course->starts[i].y);
    }
    Rng rng = rng_make(2);
    double samples[STEPS];
    for (int step = 0; step < STEPS; step++) {
        turn_some(course, &rng, step);
        const double start = measure_cpu_us();
        engine->step(state, course->velocities, course->positions);
        samples[step] = measure_cpu_us() - start;
        inspect(course, &result);
    }
    engine->destroy(state);
    result.step_us = measure_median(samples, STEPS);
    return result;
}

/* Returns its fastest setting, and lowers `least_overlap_m` to that of its tightest. */
static Result run_peer(Course *course, const Engine *engine, const Result *ours,
                       double *least_overlap_m)
{
    Result best = {.step_us = INFINITY};
    for (int setting = 0; setting < engine->setting_count; setting++) {
        const Result result = run(course, engine, setting);
        if (fabs(result.travel_m / ours->travel_m - 1) > TRAVEL_TOLERANCE) {
            measure_fail("the engines moved the bodies different distances");
        }
        *least_overlap_m = fmin(*least_overlap_m, result.worst_overlap_m);
        best = result.step_us < best.step_us ? result : best;
    }
    return best;
}

void bench_bodies(void)
{
    Rng rng = rng_make(1);
    Course *course = NEW(Course);
    course->terrain = field_create(&rng, 0);
    course->grid = spatial_grid_create(BODIES, 2);
    place_bodies(course, &rng);
    course->scene = (EngineScene){course->walls, join_walls(course->terrain, course->walls),
                                  course->starts, BODIES, course->terrain};

    const Result ours = run(course, &engine_sightline, 0);
    double least_overlap_m = INFINITY;
    const Engine *peers[] = {&engine_chipmunk, &engine_box2d};
    for (int i = 0; i < COUNT_OF(peers); i++) {
        const Result peer = run_peer(course, peers[i], &ours, &least_overlap_m);
        measure_row(
            i == 0 ? "Bodies: times faster than Chipmunk2D" : "Bodies: times faster than Box2D",
            peer.step_us / ours.step_us, AT_LEAST, 10, "%.0f us against %.0f (%s; overlap %.3f m)",
            ours.step_us, peer.step_us, peer.setting, peer.worst_overlap_m);
    }
    measure_row("Bodies: worst overlap over the peers' least",
                ours.worst_overlap_m / least_overlap_m, AT_MOST, 1, "%.3f m against %.3f",
                ours.worst_overlap_m, least_overlap_m);
    spatial_grid_destroy(course->grid);
    terrain_destroy(course->terrain);
    free(course);
}
