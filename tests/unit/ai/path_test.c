#include "shared/ai/path.h"

#include "shared/ai/steering.h"
#include "shared/ai/tile_anchor.h"
#include "tests/support/check_vec2.h"
#include "tests/support/ground.h"

static PathResult find(const Terrain *terrain, PathRequest request, Path *path)
{
    Pathfinder *pathfinder = pathfinder_create(4096);
    PathResult result = pathfinder_find(pathfinder, terrain, request, path);
    pathfinder_destroy(pathfinder);
    return result;
}

static Vec2 follow(const Terrain *terrain, Circle body, Path path)
{
    int ticks_allowed = (int)(path_remaining_m(&path, body.centre) / 0.1F * 1.2F) + 10;
    for (int tick = 0; tick < ticks_allowed; tick++) {
        Vec2 velocity = steering_follow_path(&path, body.centre, 6, 1.0F / 60);
        body.centre = terrain_slide(terrain, body, vec2_scale(velocity, 1.0F / 60));
    }
    assert_true(path_is_finished(&path));
    return body.centre;
}

static PathRequest walker(Vec2 from, Vec2 goal)
{
    return (PathRequest){.body = {from, 0.4F}, .goal = goal};
}

TEST(a_path_leads_out_of_a_u_and_round_it)
{
    Terrain *terrain = GROUND("........", //
                              "..####..", //
                              ".....#..", //
                              "..####..", //
                              "........");
    PathRequest request = walker(vec2(4.5F, 2.5F), vec2(6.7F, 2.3F));
    Path path;
    assert_int_equal(find(terrain, request, &path), PATH_FOUND);
    assert_near(path_remaining_m(&path, request.body.centre), 11.5, 0.6);
    assert_vec2(follow(terrain, request.body, path), 6.7, 2.3, 0.1);
    terrain_destroy(terrain);
}

TEST(a_wide_body_passes_two_tiles_but_not_one)
{
    Terrain *terrain = GROUND(".........", //
                              ".........", //
                              "#.####..#", //
                              "#.####..#", //
                              ".........", //
                              ".........");
    PathRequest request = walker(vec2(1.5F, 1), vec2(1.5F, 5));
    Path path;
    assert_int_equal(find(terrain, request, &path), PATH_FOUND);
    assert_int_equal(path.count, 1);
    request.body.radius = 0.7F;
    assert_int_equal(find(terrain, request, &path), PATH_FOUND);
    assert_true(path_remaining_m(&path, request.body.centre) > 12);
    assert_vec2(follow(terrain, request.body, path), 1.5, 5, 0.1);
    terrain_destroy(terrain);
}

TEST(a_barrel_in_the_only_door_leaves_the_nearest_place)
{
    Terrain *terrain = GROUND("...#...", ".......", "...#...");
    terrain_add_barrel(terrain, (Circle){{3.5F, 1.5F}, 0.45F}, 1);
    PathRequest request = walker(vec2(0.5F, 0.5F), vec2(6.5F, 1.5F));
    Path path;
    assert_int_equal(find(terrain, request, &path), PATH_UNREACHABLE);
    assert_vec2(follow(terrain, request.body, path), 2.5, 1.5, 0.2);
    terrain_destroy(terrain);
}

static float avoid_the_top_row(const void *context, int x, int y)
{
    return y == 0 && x == 3 ? *(const float *)context : 0;
}

TEST(extra_cost_buys_a_detour_only_when_it_is_worth_it)
{
    Terrain *terrain = GROUND(".......", ".#####.", ".......");
    PathRequest request = walker(vec2(0.5F, 0.5F), vec2(6.5F, 0.5F));
    request.extra_cost = avoid_the_top_row;
    Path path;
    request.context = &(float){1};
    find(terrain, request, &path);
    assert_near(path_remaining_m(&path, request.body.centre), 6, 0.01);
    request.context = &(float){9};
    find(terrain, request, &path);
    assert_near(path_remaining_m(&path, request.body.centre), 10, 0.01);
    terrain_destroy(terrain);
}

TEST(a_spent_budget_defers_the_next_search)
{
    Terrain *terrain = GROUND("...#...", "...#...", ".......");
    PathRequest request = walker(vec2(0.5F, 0.5F), vec2(6.5F, 0.5F));
    Pathfinder *pathfinder = pathfinder_create(100);
    Path path;
    pathfinder_set_budget(pathfinder, 2);
    assert_int_equal(pathfinder_find(pathfinder, terrain, request, &path), PATH_FOUND);
    assert_int_equal(pathfinder_find(pathfinder, terrain, request, &path), PATH_DEFERRED);
    assert_false(path_is_finished(&path));
    pathfinder_set_budget(pathfinder, 2);
    assert_int_equal(pathfinder_find(pathfinder, terrain, request, &path), PATH_FOUND);
    pathfinder_destroy(pathfinder);
    terrain_destroy(terrain);
}

TEST(partial_paths_add_up_to_a_long_journey)
{
    Rng rng = rng_make(14);
    Terrain *terrain = ground_random(&rng, 200, 0);
    Pathfinder *pathfinder = pathfinder_create(150);
    PathRequest request = walker(vec2(3.5F, 3.5F), vec2(190.5F, 180.5F));
    PathResult result = PATH_PARTIAL;
    int waypoints = 0;
    for (; result == PATH_PARTIAL && waypoints < 40; waypoints++) {
        Path path = {0};
        for (int ticks = 0;
             (result = pathfinder_find(pathfinder, terrain, request, &path)) == PATH_DEFERRED;
             ticks++) {
            assert_true(ticks < 10 && path.count == 0);
        }
        request.body.centre = follow(terrain, request.body, path);
    }
    assert_int_equal(result, PATH_FOUND);
    assert_true(waypoints > 3);
    assert_vec2(request.body.centre, 190.5, 180.5, 1.1);
    pathfinder_destroy(pathfinder);
    terrain_destroy(terrain);
}

TEST(the_largest_dead_end_is_left_and_no_one_call_floods_it_all)
{
    enum { SIDE = 1024 };
    TileGrid tiles = tile_grid_create(SIDE, SIDE);
    for (int y = 2; y < SIDE; y++) {
        tile_grid_set(&tiles, SIDE / 2, y, TILE_WALL);
    }
    Terrain *terrain = terrain_create(&tiles, 0);
    Pathfinder *pathfinder = pathfinder_create(4096);
    PathRequest request = walker(vec2(510.5F, 1000.5F), vec2(514.5F, 1000.5F));
    Path path = {0};
    int waits = 0;
    float walked_m = 0;
    for (PathResult result = PATH_PARTIAL; result != PATH_FOUND;) {
        result = pathfinder_find(pathfinder, terrain, request, &path);
        waits += result == PATH_DEFERRED;
        if (result != PATH_DEFERRED) {
            walked_m += path_remaining_m(&path, request.body.centre);
            request.body.centre = follow(terrain, request.body, path);
        }
        assert_true(walked_m < 2100 && waits < 300);
    }
    assert_true(waits > 100);
    assert_near(walked_m, 2000, 20);
    pathfinder_destroy(pathfinder);
    terrain_destroy(terrain);
    tile_grid_destroy(&tiles);
}

TEST(every_path_through_clutter_can_be_walked)
{
    Rng rng = rng_make(15);
    int found = 0;
    for (int map = 0; map < 20; map++) {
        Terrain *terrain = ground_random(&rng, 24, 20);
        for (int i = 0; i < 15; i++) {
            float radius = i % 3 ? 0.4F : 0.7F;
            PathRequest request = {.body = {ground_free_place(terrain, &rng, radius), radius}};
            request.goal = ground_free_place(terrain, &rng, radius);
            Path path;
            PathResult result = find(terrain, request, &path);
            Vec2 end = follow(terrain, request.body, path);
            if (result == PATH_FOUND) {
                found++;
                assert_vec2(end, request.goal.x, request.goal.y, 0.1);
            }
        }
        terrain_destroy(terrain);
    }
    assert_true(found > 200);
}

enum { MAZE_SIDE = 24 };

/* Marks every tile that steps lead to, with a sweep for each step. */
static void reach_by_sweeps(const Terrain *terrain, Circle body, int x, int y, bool *reached)
{
    for (int way = 0; way < 9; way++) {
        const int next_x = x + way % 3 - 1;
        const int next_y = y + way / 3 - 1;
        Circle next = {tile_centre(next_x, next_y), body.radius};
        if (tile_grid_at(terrain_tiles(terrain), next_x, next_y) == TILE_FLOOR &&
            !reached[next_y * MAZE_SIDE + next_x] && stand_find(terrain, next, &next.centre) &&
            terrain_can_walk(terrain, body, next.centre)) {
            reached[next_y * MAZE_SIDE + next_x] = true;
            reach_by_sweeps(terrain, next, next_x, next_y, reached);
        }
    }
}

TEST(every_leg_can_be_walked_and_no_way_that_sweeps_find_is_missed)
{
    Rng rng = rng_make(15);
    int turns = 0;
    for (int map = 0; map < 40; map++) {
        Terrain *terrain = ground_random(&rng, MAZE_SIDE, map);
        Circle start = {.radius = map % 4 == 0 ? 0.7F : 0.4F};
        start.centre = ground_free_place(terrain, &rng, start.radius);
        bool reached[MAZE_SIDE * MAZE_SIDE] = {0};
        reach_by_sweeps(terrain, start, (int)start.centre.x, (int)start.centre.y, reached);
        for (int tile = 0; tile < MAZE_SIDE * MAZE_SIDE; tile += 5) {
            PathRequest request = {start, .goal = tile_centre(tile % MAZE_SIDE, tile / MAZE_SIDE)};
            stand_find(terrain, (Circle){request.goal, start.radius}, &request.goal);
            Path path;
            const PathResult result = find(terrain, request, &path);
            assert_true(!reached[tile] || result != PATH_UNREACHABLE);
            for (int i = 0; i < path.count; i++) {
                assert_true(terrain_can_walk(terrain, request.body, path.points[i]));
                request.body.centre = path.points[i];
            }
            turns += path.count > 1;
        }
        terrain_destroy(terrain);
    }
    assert_true(turns > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_leads_out_of_a_u_and_round_it),
        cmocka_unit_test(a_wide_body_passes_two_tiles_but_not_one),
        cmocka_unit_test(a_barrel_in_the_only_door_leaves_the_nearest_place),
        cmocka_unit_test(extra_cost_buys_a_detour_only_when_it_is_worth_it),
        cmocka_unit_test(a_spent_budget_defers_the_next_search),
        cmocka_unit_test(partial_paths_add_up_to_a_long_journey),
        cmocka_unit_test(the_largest_dead_end_is_left_and_no_one_call_floods_it_all),
        cmocka_unit_test(every_path_through_clutter_can_be_walked),
        cmocka_unit_test(every_leg_can_be_walked_and_no_way_that_sweeps_find_is_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
