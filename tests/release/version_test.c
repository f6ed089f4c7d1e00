/* Ends of different releases tell the player which of them to update. The bytes and numbers here
 * are what release 0.1 sends and understands. */
#include "tests/sim/net/rig/rig_puppet.h"

enum { OLD_CLIENT_TOO_OLD = 3, OLD_SERVER_TOO_OLD = 4 };

/* From "Al", who speaks versions 1 to 1. */
static const uint8_t OLD_HELLO[] = {0x01, 0x29, 0x9B, 0x02, 'A', 'l', 1,  2,  3,  4,  5,
                                    6,    7,    8,    9,    10,  11,  12, 13, 14, 15, 16};

static uint32_t answer_to(const uint8_t *hello, size_t size)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    Puppet *puppet = rig_connect_puppet(rig);
    puppet_send_bytes(puppet, CHANNEL_RELIABLE, hello, size);
    rig_run_with(rig, puppet, 5);
    assert_true(puppet->dismissed);
    uint32_t reason = puppet->dismissal;
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
    return reason;
}

TEST(a_client_of_release_0_1_is_told_to_update)
{
    assert_int_equal(answer_to(OLD_HELLO, sizeof OLD_HELLO), OLD_CLIENT_TOO_OLD);
}

TEST(a_later_client_is_told_that_the_server_is_old_whatever_follows_its_version)
{
    uint8_t body[4];
    BitWriter version = bit_writer(body, sizeof body);
    bits_write_unsigned(&version, PROTOCOL_VERSION + 1, 2);
    uint8_t hello[8];
    BitWriter writer = bit_writer(hello, sizeof hello);
    bits_write_unsigned(&writer, 0, 7);
    bits_write_unsigned(&writer, (uint32_t)bits_written_bytes(&version), 7);
    bits_write_bytes(&writer, body, bits_written_bytes(&version));
    assert_int_equal(answer_to(hello, bits_written_bytes(&writer)), OLD_SERVER_TOO_OLD);
}

/* Reads it as release 0.1 does, which gives any other answer unless all of it is there. */
TEST(a_server_of_release_0_1_finds_itself_too_old_for_our_hello)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, &(Message){.kind = MESSAGE_HELLO, .hello = puppet_hello("Al")});
    BitReader reader = bit_reader(bytes, bits_written_bytes(&writer));
    assert_int_equal(bits_read_unsigned(&reader, 7), 0);
    bits_read_unsigned(&reader, 7);
    assert_true(bits_read_unsigned(&reader, 2) > 1); /* The oldest version, and the newest. */
    assert_true(bits_read_unsigned(&reader, 2) >= 1);
    bits_read(&reader, 1);
    bits_read_bytes(&reader, bits_read_unsigned(&reader, 4));
    bits_read_bytes(&reader, 16);
    assert_false(reader.failed);
}

TEST(that_answer_ends_our_session_with_advice)
{
    Rig *rig = rig_create(NULL);
    Guest *guest = rig_add_guest(rig, (SessionOptions){0}, PERFECT_LINK);
    Puppet *server = rig_serve_by_puppet(rig);
    transport_disconnect(server->transport, server->peer, OLD_SERVER_TOO_OLD);
    rig_run_with(rig, server, 5);
    assert_int_equal(session_status(guest->session)->phase, SESSION_ENDED);
    assert_says(guest, "the server runs an older version");
    rig_destroy_puppet(rig, server);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_of_release_0_1_is_told_to_update),
        cmocka_unit_test(
            a_later_client_is_told_that_the_server_is_old_whatever_follows_its_version),
        cmocka_unit_test(a_server_of_release_0_1_finds_itself_too_old_for_our_hello),
        cmocka_unit_test(that_answer_ends_our_session_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
