/* A pupil who does just what the range's signs say. */
#include <stdlib.h>

#include "protocol/messages/bits.h"
#include "protocol/messages/map_blob.h"
#include "shared/game/challenge.h"
#include "shared/sim/inspect.h"
#include "tests/sim/maps/load.h"

enum { LESSON_TICKS_MOST = 60 * TICK_HZ };

static World *world;
static int ticks;
static int steps_passed;

static Vec2 position(void)
{
    EntityReport report = {0};
    for (int slot = 0; report.kind != KIND_PLAYER; slot++) {
        assert_true(slot < world_slot_count(world));
        world_report(world, slot, &report);
    }
    return vec2((float)report.position.x, (float)report.position.y);
}

static void step(Input input)
{
    assert_true(++ticks < LESSON_TICKS_MOST);
    world_step(world, &input);
    int count;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        assert_int_not_equal(events[i].kind, EVENT_SPOTTED);
        steps_passed += events[i].kind == EVENT_OBJECTIVE;
    }
}

static void sneak_to(float x, float y)
{
    while (!vec2_within(position(), vec2(x, y), 0.1F)) {
        Input input = {.buttons = BUTTON_SNEAK};
        input_set_move(&input, vec2_direction(position(), vec2(x, y)));
        step(input);
    }
}

static void use_and_wait(WeaponId weapon, Vec2 target, int wait_ticks)
{
    /* At 45 degrees a throw carries v * v / g. */
    const Tuning *tuning = world_tuning(world);
    float speed = sqrtf(vec2_distance(position(), target) * tuning->world_gravity);
    Input input = {.buttons = (uint16_t)BUTTON_WEAPON(weapon)};
    input_set_aim(&input, vec2_angle(vec2_sub(target, position())));
    input_set_throw(&input, 100 * speed / tuning->throw_speed, 45);
    for (int i = 0; i <= wait_ticks; i++, input.buttons = 0) {
        step(input);
    }
}

TEST(the_lesson_can_be_finished_unseen_within_a_minute)
{
    Map *map = load_clean("range", 0);
    WorldOptions options = {.seat_count = 1, .tuning = tuning_defaults()};
    world = world_create(&options, map, MODE_RANGE);
    world_join(world, "pupil", false);
    step((Input){0});

    sneak_to(10, 2.5F);
    sneak_to(29, 2.5F);
    use_and_wait(WEAPON_DECOY, vec2(36.5F, 9.5F), 3 * TICK_HZ);
    sneak_to(53.3F, 3.5F);
    use_and_wait(WEAPON_SWORD, vec2(54.5F, 3.5F), TICK_HZ / 2);
    sneak_to(61, 3.5F);
    sneak_to(68, 9.5F);

    assert_int_equal(steps_passed, mode_info(MODE_RANGE)->objective_count);
    world_destroy(world);
    map_destroy(map);
}

/* Stands in plain view until it is sent back, and returns where to. */
static Vec2 blunder_to(float x, float y)
{
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        Input input = {0};
        input_set_move(&input, vec2_sub(vec2(x, y), position()));
        world_step(world, &input);
        int count;
        const Event *events = world_events(world, &count);
        for (int i = 0; i < count; i++) {
            assert_int_not_equal(events[i].kind, EVENT_HIT);
            if (events[i].kind == EVENT_SETBACK) {
                return position();
            }
        }
    }
    fail_msg("nobody saw it");
    return position();
}

TEST(being_seen_costs_only_the_way_back_to_the_last_checkpoint)
{
    Map *map = load_clean("range", 0);
    world = world_create(&(WorldOptions){.seat_count = 1, .tuning = tuning_defaults()}, map,
                         MODE_RANGE);
    world_join(world, "pupil", false);
    ticks = -LESSON_TICKS_MOST;
    sneak_to(13, 2.5F);
    assert_true(blunder_to(18.5F, 9).x < 11);
    sneak_to(10, 2.5F);
    sneak_to(29, 2.5F);
    assert_true(vec2_within(blunder_to(34, 3.5F), vec2(27, 2.5F), 0.01F));
    sneak_to(29, 2.5F);
    use_and_wait(WEAPON_DECOY, vec2(36.5F, 9.5F), 3 * TICK_HZ);
    sneak_to(49, 3.5F);
    assert_true(vec2_within(blunder_to(53, 3.5F), vec2(47, 3.5F), 0.01F));
    sneak_to(53.3F, 3.5F);
    use_and_wait(WEAPON_SWORD, vec2(54.5F, 3.5F), TICK_HZ / 2);
    sneak_to(61, 3.5F);
    sneak_to(68, 9.5F);
    assert_int_equal(world_own_state(world, 0).objective_step,
                     mode_info(MODE_RANGE)->objective_count);
    world_destroy(world);
    map_destroy(map);
}

TEST(every_challenge_has_targets_and_the_page_gets_the_map_whole)
{
    Map *map = load_clean("range", 0);
    const BitWriter bytes = map_encode_whole(map);
    Map *copy = map_decode_whole(bytes.data, bits_written_bytes(&bytes));
    for (int i = 0; i < CHALLENGE_COUNT; i++) {
        assert_in_range(challenge_targets(copy, i, (Vec2[CHALLENGE_TARGETS_MAX]){0}), 5, 12);
    }
    assert_memory_equal(copy->points, map->points, map->point_count * sizeof(Vec2));
    for (int i = 0; i < map->object_count; i++) {
        assert_int_equal(copy->objects[i].keys.given, map->objects[i].keys.given);
    }
    free(bytes.data);
    map_destroy(copy);
    map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lesson_can_be_finished_unseen_within_a_minute),
        cmocka_unit_test(being_seen_costs_only_the_way_back_to_the_last_checkpoint),
        cmocka_unit_test(every_challenge_has_targets_and_the_page_gets_the_map_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
