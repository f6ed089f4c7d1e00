#include <string.h>

#include "server/maps/generator/generator.h"
#include "shared/sim/core/state.h"
#include "tests/sim/rules/scene.h"

/* Six players mash every bit of their inputs, and come and go, through several short rounds. */
static uint64_t hash_of_a_brawl(uint64_t seed, ModeId mode)
{
    Scene scene = {.tuning = tuning_defaults()};
    scene.tuning.round_length = 12;
    scene.tuning.round_results = 1;
    scene.tuning.creature_replace = 3;
    Error error;
    scene.map = map_generate_random(32, seed, MAP_ENEMIES_TO_SUIT, &scene.tuning, &error);
    assert_non_null(scene.map);
    scene_start(&scene, mode);
    Rng rng = rng_make(seed);
    for (int moment = 0; moment < 150; moment++) {
        for (int seat = 0; seat < 6; seat++) {
            const uint64_t bits = rng_next(&rng);
            scene.inputs[seat] =
                (Input){(int8_t)bits,           (int8_t)(bits >> 8),    (uint16_t)(bits >> 16),
                        (uint16_t)(bits >> 32), (uint16_t)(bits >> 54), (uint8_t)(bits >> 40),
                        (uint16_t)(bits >> 48)};
            if (!world_standings(scene.world)[seat].taken) {
                world_join(scene.world, "Masher", false);
            } else if (rng_chance(&rng, 0.01F)) {
                world_leave(scene.world, seat);
            } else {
                world_set_away(scene.world, seat, rng_chance(&rng, 0.02F));
            }
        }
        scene_step(&scene, 15);
    }
    assert_true(scene_events(&scene, mode_info(mode)->in_volleys ? EVENT_BLAST
                                     : mode == MODE_HUNT         ? EVENT_SHOT
                                                                 : EVENT_HIT) > 0);
    const uint64_t hash = world_hash(scene.world);
    scene_end(&scene);
    return hash;
}

TEST(any_input_keeps_the_invariants_and_the_same_input_gives_the_same_hash)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        const uint64_t hash = hash_of_a_brawl(mode, mode);
        assert_int_equal(hash_of_a_brawl(mode, mode), hash);
        assert_int_not_equal(hash_of_a_brawl(mode + 100, mode), hash);
    }
}

TEST(the_hash_covers_minds_and_dice)
{
    Scene scene = scene_range(32);
    Entity *guard = entity_find(scene.world, scene_spawn(&scene, "guard 5 5"));
    const uint64_t before = world_hash(scene.world);
    guard->mind.awareness.suspicion = 0.5F;
    const uint64_t suspicious = world_hash(scene.world);
    rng_next(&scene.world->rng);
    assert_int_not_equal(before, suspicious);
    assert_int_not_equal(world_hash(scene.world), suspicious);
    scene_end(&scene);
}

static const char *invariant_broken_at(Vec2 position)
{
    Scene scene = scene_divided(TILE_WALL);
    entity_find(scene.world, scene_spawn(&scene, "guard 5 5"))->position = position;
    Violation violation = {.invariant = "none"};
    world_check(scene.world, &violation, 1);
    scene_end(&scene);
    return violation.invariant;
}

TEST(the_check_names_what_is_broken)
{
    assert_string_equal(invariant_broken_at(vec2(19.605F, 5)), "none");
    assert_string_equal(invariant_broken_at(vec2(19.62F, 5)), "body_in_wall");
    assert_string_equal(invariant_broken_at(vec2(NAN, 5)), "not_a_number");
    assert_string_equal(invariant_broken_at(vec2(5, -1)), "outside_map");
}

static void assert_refused(Scene *scene, Spawn spawn, const char *cause)
{
    const uint64_t before = world_hash(scene->world);
    Error error;
    assert_int_equal(world_spawn(scene->world, &spawn, &error), ENTITY_NONE);
    assert_non_null(strstr(error.text, cause));
    assert_int_equal(world_hash(scene->world), before);
}

TEST(a_refused_spawn_says_why_and_changes_nothing)
{
    Scene scene = scene_divided(TILE_WALL);
    assert_refused(&scene, (Spawn){.kind = KIND_GUARD, .position = {50, 5}}, "outside the map");
    assert_refused(&scene, (Spawn){.kind = KIND_BALL, .position = {20.5F, 5}}, "inside a wall");
    assert_refused(&scene, (Spawn){.kind = KIND_PLAYER, .position = {5, 5}}, "cannot be spawned");
    assert_refused(&scene, (Spawn){KIND_TROLL, {5, 5}, {.target = "ghost"}}, "'ghost'");
    for (int i = 0; i < SPAWNED_BY_HAND_MAX; i++) {
        scene_spawn(&scene, "marker 5 5");
    }
    assert_refused(&scene, (Spawn){.kind = KIND_MARKER, .position = {5, 5}}, "at most 4096");
    scene_end(&scene);
}

TEST(an_obstacle_is_refused_if_it_covers_the_last_floor_or_is_one_too_many)
{
    Scene scene = scene_range(16);
    Spawn crate = {.kind = KIND_CRATE, .position = {8, 8}};
    spawn_keys_put(&crate.keys, SPAWN_WIDTH, 16);
    spawn_keys_put(&crate.keys, SPAWN_HEIGHT, 16);
    assert_refused(&scene, crate, "no floor");
    const Spawn barrel = {.kind = KIND_BARREL, .position = {3, 3}};
    for (Error error; world_spawn(scene.world, &barrel, &error) != ENTITY_NONE;) {
    }
    assert_refused(&scene, barrel, "crates and barrels");
    scene_end(&scene);
}

TEST(spawn_keys_are_checked_against_the_kind_and_their_limits)
{
    SpawnKeys keys = {0};
    Error error;
    assert_false(spawn_keys_parse(&keys, KIND_CRATE, "fov", "90", &error));
    assert_non_null(strstr(error.text, "name, facing, width, height"));
    assert_false(spawn_keys_parse(&keys, KIND_GUARD, "fov", "361", &error));
    assert_false(spawn_keys_parse(&keys, KIND_BALL, "vx", "nan", &error));
    assert_int_equal(keys.given, 0);
    assert_true(spawn_keys_parse(&keys, KIND_GUARD, "Frozen", "TRUE", &error));
    assert_near(spawn_keys_get(&keys, SPAWN_FROZEN, 0), 1, 0);
}

TEST(a_crate_spawned_on_a_body_moves_it_clear)
{
    Scene scene = scene_range(32);
    const EntityId dummy = scene_spawn(&scene, "dummy 10 10");
    scene_spawn(&scene, "crate 10 10 width=4 height=4");
    scene_step(&scene, 1);
    assert_true(vec2_distance(scene_position(&scene, dummy), vec2(10, 10)) >= 2.39F);
    assert_near(vec3_length(scene_report(&scene, dummy).velocity), 0, 0);
    scene_end(&scene);
}

TEST(a_barrel_put_on_a_ball_moves_it_clear_at_once)
{
    Scene scene = scene_range(20);
    const EntityId ball = scene_spawn(&scene, "ball 5.1 5");
    scene_step(&scene, 1);
    scene_spawn(&scene, "barrel 5 5");
    const float touching_m = kind_radius_m(KIND_BARREL) + kind_radius_m(KIND_BALL);
    assert_true(vec2_distance(scene_position(&scene, ball), vec2(5, 5)) > touching_m - 0.01F);
    scene_end(&scene);
}

TEST(a_world_is_idle_only_with_nobody_and_nothing_spawned)
{
    Scene scene = scene_floor(32);
    scene_start(&scene, MODE_DEATHMATCH);
    assert_true(world_is_idle(scene.world));
    const int seat = scene_join(&scene, vec2(5, 5), 0);
    scene_reach_play(&scene);
    assert_false(world_is_idle(scene.world));
    world_leave(scene.world, seat);
    scene_spawn(&scene, "ball 5 5 fuse=1");
    scene_step(&scene, TICK_HZ - 1);
    assert_false(world_is_idle(scene.world));
    scene_step(&scene, 1);
    assert_true(world_is_idle(scene.world));
    scene_end(&scene);
}

TEST(tuning_is_set_by_key_within_limits)
{
    Tuning tuning = tuning_defaults();
    Error error;
    assert_true(tuning_assign(&tuning, " Guard.FOV = 120", &error));
    assert_false(tuning_assign(&tuning, "guard.fov=400", &error));
    assert_string_equal(error.text, "guard.fov takes a number from 1 to 360 (deg), not '400'");
    assert_false(tuning_assign(&tuning, "gaurd.fov=10", &error));
    assert_non_null(strstr(error.text, "did you mean 'guard.fov'"));
    assert_false(tuning_assign(&tuning, "guard.fov", &error));
    assert_near(tuning.guard_fov, 120, 0);
    for (int row = 0; row < TUNING_COUNT; row++) {
        assert_true(tuning_put(&tuning, row, tuning_row(row)->standard));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_input_keeps_the_invariants_and_the_same_input_gives_the_same_hash),
        cmocka_unit_test(the_hash_covers_minds_and_dice),
        cmocka_unit_test(the_check_names_what_is_broken),
        cmocka_unit_test(a_refused_spawn_says_why_and_changes_nothing),
        cmocka_unit_test(an_obstacle_is_refused_if_it_covers_the_last_floor_or_is_one_too_many),
        cmocka_unit_test(spawn_keys_are_checked_against_the_kind_and_their_limits),
        cmocka_unit_test(a_crate_spawned_on_a_body_moves_it_clear),
        cmocka_unit_test(a_barrel_put_on_a_ball_moves_it_clear_at_once),
        cmocka_unit_test(a_world_is_idle_only_with_nobody_and_nothing_spawned),
        cmocka_unit_test(tuning_is_set_by_key_within_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
