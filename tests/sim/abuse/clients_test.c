/* Clients that connect properly and then misbehave, on the virtual network and on loopback. */
#include <string.h>

#include "tests/sim/abuse/siege/siege.h"

#define SIEGE_TEST(name) static void name(Siege *siege)

static const Message REMARK = {.kind = MESSAGE_SAY, .chat.text = "spam"};

static void assert_dismissed(const Puppet *attacker, Refusal reason)
{
    assert_true(attacker->dismissed);
    assert_int_equal(attacker->dismissal, reason);
}

SIEGE_TEST(a_crowd_at_the_door_fills_only_the_free_seats)
{
    enum { CROWD = 60 };
    for (int i = 0; i < CROWD; i++) {
        siege_attack(siege, i, PUPPET_JOINS);
    }
    siege_run(siege, 3 * TICK_HZ);
    int seated = 0;
    for (int i = 0; i < CROWD; i++) {
        const Puppet *attacker = &siege->attackers[i];
        seated += attacker->snapshots > 0;
        if (attacker->snapshots == 0) {
            assert_dismissed(attacker, REFUSAL_FULL);
        }
    }
    assert_int_equal(seated, SIEGE_CLIENTS_MAX - SIEGE_PLAYERS);
}

SIEGE_TEST(joining_and_leaving_without_end_leaves_nothing_behind)
{
    enum { WAVES = 40, WAVE = 6 };
    for (int wave = 0; wave < WAVES; wave++) {
        for (int i = 0; i < WAVE; i++) {
            siege_attack(siege, i, PUPPET_JOINS);
        }
        siege_run(siege, 8);
        for (int k = 0; k < WAVE; k++) {
            Puppet *attacker = &siege->attackers[k];
            puppet_disconnect(attacker, REFUSAL_LEFT);
        }
        siege_run(siege, 4);
    }
    assert_int_equal(match_counters(siege->match).joins, SIEGE_PLAYERS + WAVES * WAVE);
}

SIEGE_TEST(connections_that_say_nothing_are_closed)
{
    int count = SIEGE_ATTACKERS_MAX - 1;
    for (int i = 0; i < count; i++) {
        siege_attack(siege, i, PUPPET_STAYS_MUTE);
    }
    siege_run(siege, TICK_HZ);
    assert_int_equal(siege_connections(siege), count + SIEGE_PLAYERS);
    siege_run(siege, 10 * TICK_HZ);
    for (int i = 0; i < count; i++) {
        assert_dismissed(&siege->attackers[i], REFUSAL_TOO_SLOW);
    }
}

SIEGE_TEST(connects_that_are_left_half_open_give_their_slots_back)
{
    for (int i = 0; i < SIEGE_ATTACKERS_MAX - 1; i++) {
        siege_attack(siege, i, PUPPET_STAYS_MUTE);
        siege->frozen[i] = true;
    }
    siege_run(siege, 5 * TICK_HZ);
    assert_int_equal(match_counters(siege->match).joins, SIEGE_PLAYERS);
}

SIEGE_TEST(a_client_that_never_takes_the_map_loses_its_seat)
{
    Puppet *attacker = siege_attack(siege, 0, PUPPET_GREETS);
    siege_run(siege, 32 * TICK_HZ);
    assert_int_equal(attacker->snapshots, 0);
    assert_dismissed(attacker, REFUSAL_TOO_SLOW);
}

SIEGE_TEST(steady_chat_is_held_to_a_line_a_second)
{
    Puppet *attacker = siege_infiltrate(siege, 0);
    for (int i = 0; i < 50; i++) {
        puppet_send(attacker, &REMARK);
        siege_run(siege, TICK_HZ / 10);
    }
    assert_false(attacker->dismissed);
    assert_in_range(siege->players[0].chat_lines, 5, 6 + 5);
}

SIEGE_TEST(a_flood_of_chat_costs_its_sender_the_seat)
{
    Puppet *attacker = siege_infiltrate(siege, 0);
    for (int i = 0; i < 2000; i++) {
        puppet_send(attacker, &REMARK);
    }
    siege_run(siege, TICK_HZ);
    assert_dismissed(attacker, REFUSAL_FLOODING);
    assert_in_range(siege->players[0].chat_lines, 1, 6);
}

SIEGE_TEST(a_flood_of_inputs_is_ignored)
{
    Puppet *attacker = siege_infiltrate(siege, 0);
    int snapshots = attacker->snapshots;
    for (int tick = 0; tick < TICK_HZ; tick++) {
        Tick now = world_tick(match_world(siege->match));
        for (int i = 0; i < 50; i++) {
            puppet_send_inputs(attacker, &(InputPacket){false, now, now + 1 + (Tick)i, .count = 1});
        }
        siege_run(siege, 1);
    }
    assert_true(match_counters(siege->match).limited_messages > 2000);
    assert_in_range(attacker->snapshots - snapshots, 0, TICK_HZ);
}

SIEGE_TEST(the_largest_message_costs_its_sender_the_seat)
{
    static const uint8_t zeros[TRANSPORT_RELIABLE_BYTES_MAX];
    Puppet *attacker = siege_infiltrate(siege, 0);
    puppet_send_bytes(attacker, CHANNEL_RELIABLE, zeros, sizeof zeros);
    siege_run(siege, TICK_HZ);
    assert_dismissed(attacker, REFUSAL_FLOODING);
}

/* It keeps sending, so that it never falls silent, while the host talks as fast as a link allows.
 */
SIEGE_TEST(a_client_that_never_reads_is_dropped_before_its_queue_grows_large)
{
    Puppet *attacker = siege_infiltrate(siege, 0);
    siege->frozen[0] = true;
    char line[CHAT_TEXT_BYTES] = "";
    memset(line, 'a', sizeof line - 1);
    for (int tick = 0; tick < 8 * TICK_HZ && siege_connections(siege) > SIEGE_PLAYERS; tick++) {
        Tick now = world_tick(match_world(siege->match));
        puppet_send_inputs(attacker, &(InputPacket){false, now, now + 1, .count = 1});
        transport_flush(attacker->transport, siege->now_ns);
        for (int i = 0; i < 10; i++) {
            match_say(siege->match, line);
        }
        siege_run(siege, 1);
    }
    assert_int_equal(siege_connections(siege), SIEGE_PLAYERS);
    assert_true(siege->most_queued_bytes > SIEGE_QUEUED_BYTES_MAX / 2);
}

typedef struct {
    void (*attack)(Siege *siege);
    SiegeNetwork network;
} Case;

static void run_case(void **state)
{
    const Case *test = *state;
    Siege *siege = siege_start(test->network);
    test->attack(siege);
    siege_lift(siege);
}

#define ON(network, label, attack)                        \
    {                                                     \
#attack label, run_case, .initial_state = &(Case) \
        {                                                 \
            attack, network                               \
        }                                                 \
    }
#define ON_BOTH(attack) \
    ON(SIEGE_VIRTUAL, " (virtual)", attack), ON(SIEGE_LOOPBACK, " (loopback)", attack)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_crowd_at_the_door_fills_only_the_free_seats),
        ON_BOTH(joining_and_leaving_without_end_leaves_nothing_behind),
        ON_BOTH(connections_that_say_nothing_are_closed),
        ON_BOTH(connects_that_are_left_half_open_give_their_slots_back),
        ON_BOTH(a_client_that_never_takes_the_map_loses_its_seat),
        ON_BOTH(steady_chat_is_held_to_a_line_a_second),
        ON_BOTH(a_flood_of_chat_costs_its_sender_the_seat),
        ON_BOTH(a_flood_of_inputs_is_ignored),
        ON_BOTH(the_largest_message_costs_its_sender_the_seat),
        ON_BOTH(a_client_that_never_reads_is_dropped_before_its_queue_grows_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
