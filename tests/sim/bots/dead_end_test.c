/* Dead ends of many more tiles than one search looks at. */
#include "shared/bot/navigation.h"
#include "tests/sim/bots/crew.h"
#include "tests/support/check_vec2.h"

enum { SIDE = 160, NEAR_END = 20, FAR_END = 140 };

static const Vec2 INSIDE = {135.5F, 80.5F};
static const Vec2 BEHIND = {145.5F, 80.5F};

/* The way out and round the cup is about 320 m. */
static const float WAY_M = 320;

typedef enum { OF_WALLS, OF_CRATES } Material;

static void build(Map *map, Material material, int x, int y)
{
    if (material == OF_WALLS) {
        tile_grid_set(&map->tiles, x, y, TILE_WALL);
    } else {
        map_add_entity(map, KIND_CRATE, tile_centre(x, y))->size = vec2(1, 1);
    }
}

/* A cup of 14,400 tiles, open to the left. */
static Scene cup(Material material)
{
    Scene scene = scene_floor(SIDE);
    for (int i = NEAR_END; i <= FAR_END; i++) {
        build(scene.map, material, i, NEAR_END);
        build(scene.map, material, i, FAR_END);
        build(scene.map, material, FAR_END, i);
    }
    return scene;
}

static void assert_bot_gets_behind(Scene scene, float way_m)
{
    Crew crew = crew_start(scene, MODE_RANGE);
    Agent agent = {.rng = rng_make(1), .pathfinder = pathfinder_create(4096)};
    scene_join(&crew.scene, INSIDE, 0);
    const int ticks = ticks_from_seconds(1.3F * way_m / scene.tuning.player_run_speed);
    for (int tick = 0; tick < ticks; tick++) {
        fog_update(crew.fog, crew.scene.world);
        agent.view = fog_view(crew.fog, 0);
        agent.position = pawn_position(&agent.view->own.pawn);
        navigation_run_to(&agent, BEHIND);
        crew.scene.inputs[0] = agent.input;
        scene_step(&crew.scene, 1);
    }
    assert_vec2(crew_position(&crew, 0), BEHIND.x, BEHIND.y, 0.6);
    pathfinder_destroy(agent.pathfinder);
    crew_end(&crew);
}

TEST(a_bot_leaves_a_cup_of_walls)
{
    assert_bot_gets_behind(cup(OF_WALLS), WAY_M);
}

TEST(a_bot_leaves_a_cup_of_crates)
{
    assert_bot_gets_behind(cup(OF_CRATES), WAY_M);
}

TEST(a_bot_squeezes_past_a_barrel_in_the_only_door)
{
    Scene scene = cup(OF_WALLS);
    for (int y = NEAR_END; y <= FAR_END; y++) {
        tile_grid_set(&scene.map->tiles, NEAR_END, y, y == 30 || y == 31 ? TILE_FLOOR : TILE_WALL);
    }
    map_add_entity(scene.map, KIND_BARREL, vec2(NEAR_END + 0.5F, 30.65F));
    assert_bot_gets_behind(scene, WAY_M);
}

/* The door in the cup's side is for a guard, and too narrow for a troll. */
static void assert_hunter_gets_behind(const char *kind)
{
    Scene scene = cup(OF_WALLS);
    tile_grid_set(&scene.map->tiles, 40, NEAR_END, TILE_FLOOR);
    scene_start(&scene, MODE_RANGE);
    scene_spawn(&scene, "dummy %f %f name=prey", BEHIND.x, BEHIND.y);
    const EntityId hunter =
        scene_spawn(&scene, "%s %f %f target=prey harmless=1 speed=4", kind, INSIDE.x, INSIDE.y);
    scene_step(&scene, ticks_from_seconds(1.3F * WAY_M / 4));
    assert_vec2(scene_position(&scene, hunter), BEHIND.x, BEHIND.y, 2);
    scene_end(&scene);
}

TEST(so_does_a_guard)
{
    assert_hunter_gets_behind("guard");
}

TEST(and_a_troll_by_a_way_that_is_wide_enough)
{
    assert_hunter_gets_behind("troll");
}

TEST(guards_who_hunt_different_prey_take_turns_with_the_flood)
{
    enum { HUNTERS = 4 };
    Scene scene = cup(OF_WALLS);
    scene_start(&scene, MODE_RANGE);
    EntityId hunters[HUNTERS];
    for (int i = 0; i < HUNTERS; i++) {
        const int y = 40 + 26 * i;
        scene_spawn(&scene, "dummy 145 %d name=prey%d", y, i);
        hunters[i] = scene_spawn(&scene, "guard 135 %d target=prey%d harmless=1 speed=4", y, i);
    }
    scene_step(&scene, ticks_from_seconds(1.5F * WAY_M / 4));
    for (int i = 0; i < HUNTERS; i++) {
        assert_vec2(scene_position(&scene, hunters[i]), 145, 40 + 26 * i, 2);
    }
    scene_end(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_leaves_a_cup_of_walls),
        cmocka_unit_test(a_bot_leaves_a_cup_of_crates),
        cmocka_unit_test(a_bot_squeezes_past_a_barrel_in_the_only_door),
        cmocka_unit_test(so_does_a_guard),
        cmocka_unit_test(and_a_troll_by_a_way_that_is_wide_enough),
        cmocka_unit_test(guards_who_hunt_different_prey_take_turns_with_the_flood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
