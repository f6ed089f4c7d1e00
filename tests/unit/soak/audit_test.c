/* Each audit passes a sound world, and names the fault that is planted in it. */
#include "server/soak/audit.h"

#include <stdlib.h>

#include "protocol/transport/virtual_network.h"
#include "shared/base/memory.h"
#include "shared/sim/world.h"
#include "tests/support/check.h"

/* A wall runs down x = 16, from the top of the map to y = 16. */
static Map *map;
static World *world;
static VirtualNetwork *network;
static Transport *transport;
static ViolationLog *violations;
static Audit *audit;
static Frame frame;

static int set_up(void **state)
{
    (void)state;
    map = map_create("scene", 32, 32);
    for (int y = 0; y < 16; y++) {
        tile_grid_set(&map->tiles, 16, y, TILE_WALL);
    }
    map_add_object(map, MAP_SPAWN, vec2(8.5F, 24.5F));
    WorldOptions options = {.seed = 1, .seat_count = 2, .tuning = tuning_defaults()};
    world = world_create(&options, map, MODE_RANGE);
    world_join(world, "Ada", false);
    network = virtual_network_create(1);
    transport = virtual_transport_create(network, (TransportOptions){.peer_limit = 1});
    violations = NEW(ViolationLog);
    audit = audit_create(transport, violations);
    audit_on_map(audit, world);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    audit_destroy(audit);
    free(violations);
    transport_destroy(transport);
    virtual_network_destroy(network);
    world_destroy(world);
    map_destroy(map);
    frame_release(&frame);
    frame = (Frame){0};
    return 0;
}

static void step(void)
{
    world_step(world, (Input[2]){0});
    frame_capture(&frame, world);
}

static void assert_found(const char *invariant)
{
    assert_true(violations->total > 0);
    assert_string_equal(violations->kept[0].invariant, invariant);
}

static void add_player(int seat, Team team, int x_mm, int y_mm)
{
    EntityState player = {
        .kind = KIND_PLAYER, .owner = seat + 1, .team = (int32_t)team, .x_mm = x_mm, .y_mm = y_mm};
    frame_add(&frame, (EntityId)seat | 1U << 16, player.fields);
}

/* Seat 1 hides east of the wall, level with its end. */
static int leak_to_viewer_at(int y_mm, bool has_scout)
{
    frame_reset(&frame, 1, FIELD_COUNT);
    add_player(0, TEAM_BLUE, 15000, y_mm);
    add_player(1, TEAM_ORANGE, 30000, 16000);
    if (has_scout) {
        add_player(2, TEAM_BLUE, 20000, 5000);
    }
    return audit_find_fog_leak(world, &frame, &frame, 0, TEAM_BLUE);
}

TEST(a_rival_may_be_sent_within_the_margin_or_a_teammates_sight_and_not_otherwise)
{
    assert_int_equal(leak_to_viewer_at(17000, false), SEAT_NONE);
    assert_int_equal(leak_to_viewer_at(14600, false), SEAT_NONE);
    assert_int_equal(leak_to_viewer_at(14200, false), 1);
    assert_int_equal(leak_to_viewer_at(14200, true), SEAT_NONE);
}

/* Seat 0 has no body, as a caught thief has none, and is told of a blue player. The snapshots are
 * all still on their way when it changes sides. */
static void change_sides_under_way(Team before, Team after)
{
    PlayerInfo *viewer = (PlayerInfo *)&world_standings(world)[0];
    frame_reset(&frame, 0, FIELD_COUNT);
    add_player(1, TEAM_BLUE, 30000, 16000);
    viewer->team = before;
    for (frame.tick = 1; frame.tick <= 10; frame.tick++) {
        audit_on_tick(audit, world, &frame);
    }
    viewer->team = after;
    for (frame.tick = 1; frame.tick <= 10; frame.tick++) {
        audit_on_snapshot(audit, 0, &frame);
    }
}

TEST(a_snapshot_is_judged_by_the_side_of_its_own_tick)
{
    change_sides_under_way(TEAM_BLUE, TEAM_ORANGE);
    assert_int_equal(violations->total, 0);
    change_sides_under_way(TEAM_ORANGE, TEAM_BLUE);
    assert_found("hidden_rival_sent");
}

TEST(a_snapshot_must_hold_the_servers_fields)
{
    step();
    audit_on_tick(audit, world, &frame);
    audit_on_snapshot(audit, 0, &frame);
    assert_int_equal(violations->total, 0);
    frame.fields[FIELD_HEALTH]--;
    audit_on_snapshot(audit, 0, &frame);
    assert_found("snapshot_mismatch");
}

TEST(a_death_that_no_event_told_of_is_a_mismatch)
{
    PlayerInfo *player = (PlayerInfo *)&world_standings(world)[0];
    for (int tick = 0; tick < 3; tick++) {
        assert_int_equal(violations->total, 0);
        player->deaths += tick == 2;
        step();
        audit_on_tick(audit, world, &frame);
    }
    assert_found("score_mismatch");
}

TEST(a_bolt_that_stays_for_a_minute_has_leaked_and_a_player_has_not)
{
    for (int tick = 0; tick < 120 * TICK_HZ; tick++) {
        step();
        if (tick >= 60 * TICK_HZ) {
            frame_add(&frame, 100 | 1U << 16, (EntityState){.kind = KIND_BOLT}.fields);
        } else {
            assert_int_equal(violations->total, 0);
        }
        audit_on_tick(audit, world, &frame);
    }
    assert_found("entity_leaked");
}

static void keep_ball_for_a_minute(int owner)
{
    for (int tick = 0; tick < 60 * TICK_HZ; tick++) {
        step();
        frame_add(&frame, 100 | 1U << 16, (EntityState){.kind = KIND_BALL, .owner = owner}.fields);
        audit_on_tick(audit, world, &frame);
    }
}

TEST(the_maps_own_ball_may_stay_and_a_thrown_one_may_not)
{
    keep_ball_for_a_minute(0);
    assert_int_equal(violations->total, 0);
    keep_ball_for_a_minute(1);
    assert_found("entity_leaked");
}

TEST(a_creature_that_misses_a_player_in_its_cone_is_caught)
{
    Error error;
    Spawn guard = {.kind = KIND_GUARD, .position = vec2(24.5F, 24.5F)};
    EntityId id = world_spawn(world, &guard, &error);
    step();
    audit_on_tick(audit, world, &frame);
    assert_int_equal(violations->total, 0);
    int32_t *row = frame.fields + FIELD_COUNT * frame_find(&frame, id);
    row[FIELD_FOV] = 3600;
    row[FIELD_RANGE] = 2000;
    audit_on_tick(audit, world, &frame);
    assert_found("vision_disagrees");
}

#define AUDITED(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDITED(a_rival_may_be_sent_within_the_margin_or_a_teammates_sight_and_not_otherwise),
        AUDITED(a_snapshot_is_judged_by_the_side_of_its_own_tick),
        AUDITED(a_snapshot_must_hold_the_servers_fields),
        AUDITED(a_death_that_no_event_told_of_is_a_mismatch),
        AUDITED(a_bolt_that_stays_for_a_minute_has_leaked_and_a_player_has_not),
        AUDITED(the_maps_own_ball_may_stay_and_a_thrown_one_may_not),
        AUDITED(a_creature_that_misses_a_player_in_its_cone_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
