/* The terrain's shortcuts, each against asking of every tile and obstacle. They agree to the bit.
 */
#include "shared/physics/solid.h"

#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"

enum { SIDE = 20, MAPS = 12, SOLIDS_MAX = (SIDE + 2) * (SIDE + 2) + GROUND_OBSTACLES_MAX };

typedef struct {
    Solid all[SOLIDS_MAX];
    int count;
} Solids;

static void append(void *context, const Solid *solid)
{
    Solids *solids = context;
    solids->all[solids->count++] = *solid;
}

/* From bare to crowded. Half of the obstacles are removed again, which renumbers the others. */
static Terrain *churned_ground(Rng *rng, int map, Solids *solids)
{
    Terrain *terrain = ground_random(rng, SIDE, 5 * map);
    for (int tag = 1; tag <= 5 * map; tag += 2) {
        assert_true(terrain_remove_obstacle(terrain, tag));
    }
    const TileGrid *tiles = terrain_tiles(terrain);
    solids->count = 0;
    for (int y = -1; y <= SIDE; y++) {
        for (int x = -1; x <= SIDE; x++) {
            Tile tile = tile_grid_at(tiles, x, y);
            float height_m = tile == TILE_WALL ? WALL_HEIGHT_M : LOW_WALL_HEIGHT_M;
            Solid solid = {.core = {tile_centre(x, y), {0.5F, 0.5F}, {1, 0}},
                           .height_m = tile_grid_contains(tiles, x, y) ? height_m : INFINITY};
            if (tile != TILE_FLOOR) {
                append(solids, &solid);
            }
        }
    }
    for (int i = 0; i < terrain_obstacle_count(terrain); i++) {
        Solid solid = solid_of_obstacle(terrain_obstacle(terrain, i));
        append(solids, &solid);
    }
    return terrain;
}

/* On a grid of eighths, many bodies are equally deep in two walls, or exactly on a border. */
static Circle awkward_body(Rng *rng, int i)
{
    Vec2 point = random_point(rng, -0.2F, SIDE + 0.2F);
    Vec2 snapped = vec2(roundf(8 * point.x) / 8, roundf(8 * point.y) / 8);
    return (Circle){i % 3 == 0 ? snapped : point, rng_range(rng, 0.05F, 0.6F)};
}

static bool slow_push_out(const Solids *solids, Circle *body)
{
    if (!box_overlaps(box_around(body->centre, 0), (Box){{0, 0}, {SIDE, SIDE}})) {
        return false;
    }
    Circle moved = *body;
    for (int push = 0; push < 8 && vec2_within(moved.centre, body->centre, body->radius + 0.5F);
         push++) {
        Gap deepest = {0};
        for (int i = 0; i < solids->count; i++) {
            Gap gap = solid_gap(&solids->all[i], moved);
            if (gap.distance < deepest.distance ||
                (gap.distance == deepest.distance && vec2_precedes(gap.normal, deepest.normal))) {
                deepest = gap;
            }
        }
        if (deepest.distance >= -0.0005F) {
            *body = moved;
            return true;
        }
        moved.centre = vec2_add_scaled(moved.centre, deepest.normal, -deepest.distance);
    }
    return false;
}

TEST(a_body_is_pushed_out_as_if_every_solid_were_measured)
{
    Rng rng = rng_make(21);
    static Solids solids;
    int pushed = 0;
    for (int map = 0; map < MAPS; map++) {
        Terrain *terrain = churned_ground(&rng, map, &solids);
        for (int i = 0; i < 4000; i++) {
            const Circle start = awkward_body(&rng, i);
            Circle quick = start;
            Circle slow = start;
            assert_int_equal(terrain_push_out(terrain, &quick), slow_push_out(&solids, &slow));
            assert_vec2(quick.centre, slow.centre.x, slow.centre.y, 0);
            pushed += !vec2_equal(slow.centre, start.centre);
        }
        terrain_destroy(terrain);
    }
    assert_true(pushed > 10000);
}

TEST(a_short_slide_is_one_step_and_a_push)
{
    Rng rng = rng_make(22);
    static Solids solids;
    int deflected = 0;
    for (int map = 0; map < MAPS; map++) {
        Terrain *terrain = churned_ground(&rng, map, &solids);
        for (int i = 0; i < 2000; i++) {
            Circle body = awkward_body(&rng, i);
            Vec2 step = random_point(&rng, -body.radius / 3, body.radius / 3);
            if (!slow_push_out(&solids, &body)) {
                continue;
            }
            Circle end = {vec2_add(body.centre, step), body.radius};
            if (slow_push_out(&solids, &end)) {
                assert_vec2(terrain_slide(terrain, body, step), end.centre.x, end.centre.y, 0);
                deflected += !vec2_equal(end.centre, vec2_add(body.centre, step));
            }
        }
        terrain_destroy(terrain);
    }
    assert_true(deflected > 2000);
}

static int times_listed(const Solids *solids, const Solid *solid)
{
    int times = 0;
    for (int i = 0; i < solids->count; i++) {
        times += vec2_equal(solids->all[i].core.centre, solid->core.centre) &&
                 solids->all[i].height_m == solid->height_m;
    }
    return times;
}

TEST(every_solid_in_an_area_is_visited_once)
{
    Rng rng = rng_make(23);
    static Solids solids;
    static Solids visited;
    for (int map = 0; map < MAPS; map++) {
        Terrain *terrain = churned_ground(&rng, map, &solids);
        for (int i = 0; i < 200; i++) {
            Circle area = {random_point(&rng, 0, SIDE), rng_range(&rng, 0, i % 4 ? 1.5F : 10)};
            visited.count = 0;
            solids_visit(terrain, box_around(area.centre, area.radius), append, &visited);
            int known = 0;
            for (int s = 0; s < solids.count; s++) {
                int times = times_listed(&visited, &solids.all[s]);
                assert_in_range(times, solid_gap(&solids.all[s], area).distance < -1e-4F, 1);
                known += times;
            }
            assert_int_equal(visited.count, known);
        }
        terrain_destroy(terrain);
    }
}

TEST(a_ray_ends_at_the_first_of_all_the_obstacles)
{
    Rng rng = rng_make(24);
    static Solids solids;
    int obstacle_hits = 0;
    for (int map = 0; map < MAPS; map++) {
        Terrain *terrain = churned_ground(&rng, map, &solids);
        Terrain *bare = terrain_create(terrain_tiles(terrain), 0);
        for (int i = 0; i < 2000; i++) {
            Vec2 from = random_point(&rng, 0, SIDE);
            Vec2 to = vec2_add(from, random_point(&rng, -6, 6));
            float first = terrain_ray(bare, from, to, RAY_BOLT).fraction;
            for (int s = solids.count - terrain_obstacle_count(terrain); s < solids.count; s++) {
                first = minf(first, solid_sweep(&solids.all[s], (Circle){from, 0}, to).fraction);
            }
            TerrainHit hit = terrain_ray(terrain, from, to, RAY_BOLT);
            assert_near(hit.fraction, first, 0);
            obstacle_hits += hit.is_obstacle;
        }
        terrain_destroy(bare);
        terrain_destroy(terrain);
    }
    assert_true(obstacle_hits > 2000);
}

TEST(a_ray_that_meets_nothing_crosses_no_tile)
{
    Rng rng = rng_make(25);
    static Solids solids;
    Terrain *terrain = churned_ground(&rng, 0, &solids);
    int hits = 0;
    for (int i = 0; i < 20000; i++) {
        Circle from = {random_point(&rng, 0, SIDE), 0};
        Vec2 to = vec2_add(from.centre, random_point(&rng, -4, 4));
        bool hit = false;
        for (int s = 0; s < solids.count; s++) {
            hit |= solid_sweep(&solids.all[s], from, to).hit;
        }
        assert_int_equal(terrain_ray(terrain, from.centre, to, RAY_WALK).hit, hit);
        hits += hit;
    }
    assert_in_range(hits, 5000, 15000);
    terrain_destroy(terrain);
}

TEST(a_walk_is_clear_if_no_solid_stops_it)
{
    Rng rng = rng_make(26);
    static Solids solids;
    int clear = 0;
    for (int map = 0; map < MAPS; map++) {
        Terrain *terrain = churned_ground(&rng, map, &solids);
        for (int i = 0; i < 1000; i++) {
            Circle body = {ground_free_place(terrain, &rng, 0.4F), 0.4F};
            Vec2 to = vec2_add(body.centre, random_point(&rng, -4, 4));
            Circle brushing = {body.centre, body.radius - 0.005F};
            bool stopped = false;
            for (int s = 0; s < solids.count; s++) {
                stopped |= solid_sweep_approaching(&solids.all[s], brushing, to).hit;
            }
            assert_int_equal(terrain_can_walk(terrain, body, to), !stopped);
            clear += !stopped;
        }
        terrain_destroy(terrain);
    }
    assert_in_range(clear, 3000, 9000);
}

TEST(a_neighbourhood_is_the_footing_of_nine_tiles)
{
    Rng rng = rng_make(21);
    Terrain *terrain = ground_random(&rng, SIDE, 12);
    for (int y = -2; y < SIDE + 2; y++) {
        for (int x = -2; x < SIDE + 2; x++) {
            Neighbourhood expected = {0};
            for (int i = 0; i < 9; i++) {
                const Footing footing = terrain_footing(terrain, x + i % 3 - 1, y + i / 3 - 1);
                expected.floor |= (unsigned)(footing != FOOTING_NONE) << i;
                expected.clear |= (unsigned)(footing == FOOTING_CLEAR) << i;
            }
            const Neighbourhood around = terrain_neighbourhood(terrain, x, y);
            assert_int_equal(around.floor, expected.floor);
            assert_int_equal(around.clear, expected.clear);
        }
    }
    terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_is_pushed_out_as_if_every_solid_were_measured),
        cmocka_unit_test(a_short_slide_is_one_step_and_a_push),
        cmocka_unit_test(every_solid_in_an_area_is_visited_once),
        cmocka_unit_test(a_ray_ends_at_the_first_of_all_the_obstacles),
        cmocka_unit_test(a_ray_that_meets_nothing_crosses_no_tile),
        cmocka_unit_test(a_walk_is_clear_if_no_solid_stops_it),
        cmocka_unit_test(a_neighbourhood_is_the_footing_of_nine_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
