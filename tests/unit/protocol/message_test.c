#include "protocol/messages/message.h"

#include <string.h>

#include "protocol/messages/event_codec.h"
#include "protocol/messages/input_packet.h"
#include "shared/math/rng.h"
#include "tests/support/check.h"

static uint8_t packet[2 * MESSAGE_BYTES_MAX];

static BitReader reader_of(const BitWriter *writer)
{
    return bit_reader(writer->data, bits_written_bytes(writer));
}

static bool passes(const Message *sent, Message *received)
{
    BitWriter writer = bit_writer(packet, sizeof packet);
    message_write(&writer, sent);
    BitReader reader = reader_of(&writer);
    return message_read(&reader, received);
}

TEST(a_round_and_a_standing_come_back_whole)
{
    Message round = {.kind = MESSAGE_ROUND};
    round.round = (Round){MODE_TEAMS,
                          PHASE_RESULTS,
                          12,
                          UINT64_C(1) << 33,
                          {-1.5F, 0.25F},
                          30,
                          {1, 29, -2},
                          OUTCOME_WON,
                          TEAM_ORANGE,
                          SEAT_NONE,
                          true,
                          3,
                          UINT64_C(1) << 34,
                          12.5F,
                          7,
                          STAR_LOOT | STAR_TIME};
    Message got;
    assert_true(passes(&round, &got));
    assert_int_equal(got.round.phase_end_tick, UINT64_C(1) << 33);
    assert_near(got.round.wind.x, -1.5, 0);
    assert_memory_equal(got.round.team_scores, round.round.team_scores, sizeof(int[TEAM_COUNT]));
    assert_int_equal(got.round.winning_team, TEAM_ORANGE);
    assert_int_equal(got.round.winning_seat, SEAT_NONE);

    static const Message STANDING = {
        .kind = MESSAGE_PLAYER_INFO,
        .seat = {
            2047, true, {true, true, true, "Zoë", TEAM_BLUE, -1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 3}}};
    assert_true(passes(&STANDING, &got));
    assert_int_equal(got.seat.seat, 2047);
    assert_memory_equal(&got.seat.standing, &STANDING.seat.standing, sizeof(PlayerInfo));
}

TEST(unknown_kinds_and_added_members_are_skipped)
{
    BitWriter writer = bit_writer(packet, sizeof packet);
    bits_write_unsigned(&writer, 300, 7);
    bits_write_unsigned(&writer, 3, 7);
    bits_write_bytes(&writer, "new", 3);
    bits_write_unsigned(&writer, MESSAGE_PAUSE, 7);
    bits_write_unsigned(&writer, 5, 7);
    bits_write_bytes(&writer, "\1more", 5);
    message_write(&writer, &(Message){.kind = MESSAGE_VOTE, .vote = 2});

    BitReader reader = reader_of(&writer);
    Message message;
    assert_true(message_read(&reader, &message));
    assert_true(message.kind == MESSAGE_PAUSE && message.paused);
    assert_true(message_read(&reader, &message));
    assert_true(message.kind == MESSAGE_VOTE && message.vote == 2);
    assert_false(message_read(&reader, &message) || reader.failed);
}

TEST(text_is_cleaned_on_receipt)
{
    Message got;
    assert_true(passes(&(Message){.kind = MESSAGE_SAY, .chat.text = "a\nb\x1b\xC0\x8A"}, &got));
    assert_string_equal(got.chat.text, "a b??");
}

TEST(numbers_out_of_range_are_malformed)
{
    Message got;
    assert_false(passes(&(Message){.kind = MESSAGE_VOTE, .vote = BALLOT_CHOICES}, &got));
    assert_false(passes(&(Message){.kind = MESSAGE_PING, .ping = {NAN, 0}}, &got));
    assert_false(passes(&(Message){.kind = MESSAGE_PING, .ping = {0, 1e30F}}, &got));
    assert_false(passes(&(Message){.kind = MESSAGE_PLAYER_INFO, .seat.seat = SEATS_MAX}, &got));
    Message huge = {.kind = MESSAGE_MAP_OFFER, .map_offer.size = MAP_BLOB_BYTES_MAX + 1};
    assert_false(passes(&huge, &got));
}

TEST(a_message_cut_at_any_byte_is_malformed)
{
    BitWriter writer = bit_writer(packet, sizeof packet);
    message_write(&writer,
                  &(Message){.kind = MESSAGE_ENTITY_SCHEMA, .schema = *schema_of_entities()});
    for (size_t size = 1; size < bits_written_bytes(&writer); size++) {
        BitReader reader = bit_reader(packet, size);
        Message message;
        assert_false(message_read(&reader, &message));
        assert_true(reader.failed);
    }
}

/* Whatever is accepted can be written again, and then means the same. */
TEST(random_bodies_are_refused_or_stable)
{
    Rng rng = rng_make(2);
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        uint8_t bytes[80];
        for (size_t i = 0; i < sizeof bytes; i++) {
            uint64_t random = rng_next(&rng);
            bytes[i] = (uint8_t)(random | random >> 8);
        }
        bytes[0] = (uint8_t)(rng_below(&rng, MESSAGE_KIND_COUNT) << 1 | 1);
        bytes[1] = (sizeof bytes - 2) << 1 | 1;
        BitReader reader = bit_reader(bytes, sizeof bytes);
        Message first;
        Message second;
        if (message_read(&reader, &first)) {
            accepted++;
            assert_true(passes(&first, &second));
            assert_int_equal(second.kind, first.kind);
        }
    }
    assert_in_range(accepted, 2000, 19000);
}

TEST(events_that_do_not_fit_are_left_out_and_unknown_ones_skipped)
{
    Event hit = {.kind = EVENT_HIT,
                 .placed = true,
                 .position = {12.344F, 1000.006F},
                 .actor = {0x30007, KIND_GUARD, SEAT_NONE},
                 .subject = {0xFFFF0001, KIND_PLAYER, 5},
                 .weapon = WEAPON_NONE,
                 .amount = -12.34F};
    Event events[] = {{.kind = EVENT_KIND_COUNT + 5}, hit, hit, hit};
    BitWriter writer = bit_writer(packet, 36);
    assert_int_equal(event_list_write(&writer, events, 4), 2);

    BitReader reader = reader_of(&writer);
    assert_int_equal(event_list_read(&reader, 77, events, 4), 1);
    assert_false(reader.failed);
    assert_true(events[0].kind == EVENT_HIT && events[0].tick == 77);
    assert_near(events[0].position.x, 12.34, 1e-4);
    assert_near(events[0].position.y, 1000.01, 1e-4);
    assert_near(events[0].amount, -12.3, 1e-4);
    assert_memory_equal(&events[0].actor, &hit.actor, sizeof(Party));
    assert_memory_equal(&events[0].subject, &hit.subject, sizeof(Party));
    assert_int_equal(events[0].weapon, WEAPON_NONE);
}

TEST(any_inputs_fit_one_packet_and_come_back)
{
    Rng rng = rng_make(3);
    for (int round = 0; round < 500; round++) {
        InputPacket sent = {true, 65530, 65540, INPUT_PACKET_INPUTS_MAX, {{0}}};
        for (int i = 0; i < sent.count; i++) {
            uint64_t a = rng_next(&rng);
            uint64_t b = rng_next(&rng);
            sent.inputs[i] =
                (Input){(int8_t)a,   (int8_t)(a >> 8),   (uint16_t)(a >> 16), (uint16_t)(a >> 32),
                        (uint16_t)b, (uint8_t)(b >> 16), (uint16_t)(b >> 32)};
        }
        BitWriter writer = bit_writer(packet, INPUT_PACKET_BYTES_MAX);
        input_packet_write(&writer, &sent);
        BitReader reader = reader_of(&writer);
        InputPacket got;
        assert_int_equal(input_packet_read(&reader, 65535, &got), INPUT_PACKET_READ);
        assert_true(got.snapshot_tick == 65530 && got.first_tick == 65540);
        for (int i = 0; i < sent.count; i++) {
            Input x = sent.inputs[i];
            Input y = got.inputs[i];
            assert_true(x.move_x == y.move_x && x.move_y == y.move_y && x.aim == y.aim &&
                        x.buttons == y.buttons && x.force == y.force &&
                        x.elevation == y.elevation && x.rewind == y.rewind);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_and_a_standing_come_back_whole),
        cmocka_unit_test(unknown_kinds_and_added_members_are_skipped),
        cmocka_unit_test(text_is_cleaned_on_receipt),
        cmocka_unit_test(numbers_out_of_range_are_malformed),
        cmocka_unit_test(a_message_cut_at_any_byte_is_malformed),
        cmocka_unit_test(random_bodies_are_refused_or_stable),
        cmocka_unit_test(events_that_do_not_fit_are_left_out_and_unknown_ones_skipped),
        cmocka_unit_test(any_inputs_fit_one_packet_and_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
