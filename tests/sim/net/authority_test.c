/* Clients that do not play fair. */
#include "shared/math/rng.h"
#include "tests/sim/net/rig/rig_puppet.h"

typedef struct {
    float ground_m;
    int volleys;
} Gain;

static void count_volleys(void *gain, const World *world)
{
    int count;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        ((Gain *)gain)->volleys += events[i].kind == EVENT_SHOT;
    }
}

static Vec2 position_of(Rig *rig, int seat)
{
    OwnState own = world_own_state(match_world(rig->match), seat);
    return pawn_position(&own.pawn);
}

static void send_inputs(Puppet *puppet, Tick first_tick, int count, Input input)
{
    InputPacket packet = {.first_tick = first_tick, .count = count};
    for (int i = 0; i < count; i++) {
        packet.inputs[i] = input;
    }
    puppet_send_inputs(puppet, &packet);
}

/* Ten seconds of running and firing, by a client whose clock makes this many inputs a tick. */
static Gain run_with_clock(int inputs_per_tick, int copies, Input input)
{
    Gain gain = {0};
    MatchOptions options = rig_options("empty:200");
    options.hooks = (MatchHooks){.context = &gain, .on_tick = count_volleys};
    Rig *rig = rig_create(&options);
    Puppet *puppet = rig_join_puppet(rig);
    Vec2 start = position_of(rig, puppet->welcome.seat);
    input.move_x = (int8_t)(start.x < 100 ? input.move_x : -input.move_x);
    input.move_y = (int8_t)(start.y < 100 ? input.move_y : -input.move_y);
    Tick next = world_tick(match_world(rig->match)) + 1;
    for (int tick = 0; tick < SECONDS(10); tick++) {
        for (int i = 0; i < inputs_per_tick * copies; i++) {
            send_inputs(puppet, next + (Tick)(i / copies), 1, input);
        }
        next += (Tick)inputs_per_tick;
        rig_run_with(rig, puppet, 1);
    }
    gain.ground_m = vec2_distance(start, position_of(rig, puppet->welcome.seat));
    assert_false(puppet->dismissed);
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
    return gain;
}

/* There is no allowance for jitter: a tick takes one input, however many have come. */
TEST(extra_repeated_or_oversized_inputs_buy_no_speed_or_fire)
{
    Input fair = {.move_x = INPUT_MOVE_FULL, .buttons = BUTTON_WEAPON(WEAPON_BLASTER)};
    Input oversized = {127, 127, UINT16_MAX, (uint16_t)~BUTTON_SNEAK, UINT16_MAX, 255, UINT16_MAX};
    Gain honest = run_with_clock(1, 1, fair);
    assert_near(honest.ground_m, 10 * 6, 0.001);
    assert_true(honest.volleys > 10);

    Gain cheats[] = {run_with_clock(2, 1, fair), run_with_clock(1, 3, fair)};
    for (int i = 0; i < 2; i++) {
        assert_true(cheats[i].ground_m > 10 && cheats[i].ground_m <= honest.ground_m);
        assert_true(cheats[i].volleys <= honest.volleys);
    }
    /* A step is rounded to the millimetre on each axis. */
    Gain wild = run_with_clock(1, 1, oversized);
    assert_true(wild.ground_m <= honest.ground_m + SECONDS(10) * 0.0007F);
    assert_true(wild.volleys <= honest.volleys);
}

TEST(a_missing_input_repeats_movement_briefly_and_never_a_press)
{
    Gain gain = {0};
    MatchOptions options = rig_options("empty:200");
    options.hooks = (MatchHooks){.context = &gain, .on_tick = count_volleys};
    Rig *rig = rig_create(&options);
    Puppet *puppet = rig_join_puppet(rig);
    Vec2 start = position_of(rig, 0);
    Input input = {.buttons = BUTTON_WEAPON(WEAPON_BLASTER)};
    input_set_move(&input, vec2(start.x < 100 ? 1 : -1, 0));
    Tick now = world_tick(match_world(rig->match));
    send_inputs(puppet, now - 5, 7, input);
    rig_run_with(rig, puppet, SECONDS(3));
    assert_near(vec2_distance(start, position_of(rig, 0)), (1 + 30) * 0.1, 0.001);
    assert_int_equal(gain.volleys, 1);
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
}

TEST(a_client_that_acknowledges_nothing_is_sent_a_small_snapshot_each_tick)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Puppet *puppet = rig_join_puppet(rig);
    Error error;
    for (int i = 0; i < 400; i++) {
        Spawn marker = {.kind = KIND_MARKER,
                        .position = {2 + (float)(i * 7 % 120) / 10, 2 + (float)i / 40}};
        world_spawn(match_world(rig->match), &marker, &error);
    }
    rig_run_with(rig, puppet, SECONDS(1));
    MatchCounters before = match_counters(rig->match);
    rig_run_with(rig, puppet, SECONDS(3));
    MatchCounters after = match_counters(rig->match);
    assert_int_equal(after.snapshots - before.snapshots, 3 * TICK_HZ);
    assert_in_range(after.snapshot_bytes - before.snapshot_bytes, 180 * 512 / 2, 180 * 512);
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
}

static int take_all_chat(Guest *guest)
{
    int count = 0;
    for (ChatLine line; session_take_chat(guest->session, &line);) {
        assert_int_equal(line.scope, CHAT_ALL);
        assert_string_equal(line.name, "Puppet");
        count++;
    }
    return count;
}

TEST(chatter_is_limited_and_a_flood_costs_its_sender_the_connection)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Guest *listener = rig_join(rig, "Ann", PERFECT_LINK);
    Puppet *puppet = rig_join_puppet(rig);
    /* Neither the host's scope nor one that is unknown, and may be private, is passed on. */
    for (ChatScope scope = CHAT_SERVER; scope <= CHAT_SERVER + 1; scope++) {
        puppet_send(puppet,
                    &(Message){.kind = MESSAGE_SAY, .chat = {.scope = scope, .text = "sh"}});
    }
    rig_run_with(rig, puppet, SECONDS(3));
    assert_int_equal(take_all_chat(listener), 0);

    Message spam = {.kind = MESSAGE_SAY, .chat.text = "spam"};
    for (int i = 0; i < 20; i++) {
        puppet_send(puppet, &spam);
    }
    rig_run_with(rig, puppet, 5);
    assert_int_equal(take_all_chat(listener), 6);
    assert_false(puppet->dismissed);

    for (int i = 0; i < 1000; i++) {
        puppet_send(puppet, &spam);
    }
    rig_run_with(rig, puppet, 10);
    assert_int_equal(puppet->dismissal, REFUSAL_FLOODING);
    assert_int_equal(take_all_chat(listener), 0);
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
}

TEST(a_message_out_of_turn_costs_the_connection)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Puppet *puppets[] = {rig_connect_puppet(rig), rig_join_puppet(rig), rig_join_puppet(rig)};
    puppet_send(puppets[0], &(Message){.kind = MESSAGE_SAY, .chat.text = "before hello"});
    puppet_send_hello(puppets[1]);
    puppet_send(puppets[2], &(Message){.kind = MESSAGE_PAUSE, .paused = true});
    for (int i = 0; i < 3; i++) {
        rig_run_with(rig, puppets[i], 5);
        assert_int_equal(puppets[i]->dismissal, REFUSAL_BAD_MESSAGE);
        rig_destroy_puppet(rig, puppets[i]);
    }
    assert_false(match_is_paused(rig->match));
    rig_destroy(rig);
}

static void babble(Puppet *puppet, Rng *rng)
{
    uint8_t bytes[48];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    int size = 1 + rng_below(rng, sizeof bytes - 2);
    bool reliable = rng_chance(rng, 0.3F);
    if (reliable) {
        bits_write_unsigned(&writer, (uint32_t)rng_below(rng, MESSAGE_WELCOME), 7);
        bits_write_unsigned(&writer, (uint32_t)size, 7);
    }
    for (int i = 0; i < size; i++) {
        bits_write(&writer, (uint32_t)rng_next(rng), 8);
    }
    puppet_send_written(puppet, reliable ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE, &writer);
}

TEST(random_bytes_cost_only_their_sender)
{
    MatchOptions options = rig_options("empty:64");
    Rig *rig = rig_create(&options);
    Guest *collider = rig_join(rig, "Ann", PERFECT_LINK);
    Rng rng = rng_make(1);
    for (int round = 0; round < 150; round++) {
        Puppet *puppet = round % 3 == 0 ? rig_connect_puppet(rig) : rig_join_puppet(rig);
        for (int tick = 0; !puppet->dismissed; tick++) {
            assert_true(tick < SECONDS(20));
            babble(puppet, &rng);
            rig_run_with(rig, puppet, 1);
        }
        rig_destroy_puppet(rig, puppet);
    }
    assert_int_equal(session_stats(collider->session).snapshots_lost, 0);
    assert_int_equal(session_status(collider->session)->phase, SESSION_PLAYING);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extra_repeated_or_oversized_inputs_buy_no_speed_or_fire),
        cmocka_unit_test(a_missing_input_repeats_movement_briefly_and_never_a_press),
        cmocka_unit_test(a_client_that_acknowledges_nothing_is_sent_a_small_snapshot_each_tick),
        cmocka_unit_test(chatter_is_limited_and_a_flood_costs_its_sender_the_connection),
        cmocka_unit_test(a_message_out_of_turn_costs_the_connection),
        cmocka_unit_test(random_bytes_cost_only_their_sender),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
