#include "protocol/secure/record.h"
#include "shared/math/rng.h"
#include "shared/math/scalar.h"
#include "tests/support/check.h"
#include <string.h>

typedef struct {
    uint8_t bytes[32];
    size_t size;
} Record;

static RecordLayer client, server;

static void make_layers(void)
{
    const uint8_t secret[RECORD_KEY_BYTES] = {7};
    record_layer_init(&client, secret, ROLE_CLIENT);
    record_layer_init(&server, secret, ROLE_SERVER);
}

static Record seal(Channel channel)
{
    Record record;
    record.size = record_seal(&client, channel, (const uint8_t *)"hush", 4, record.bytes);
    return record;
}

static bool opens(RecordLayer *layer, Channel channel, Record record)
{
    uint8_t plain[sizeof record.bytes];
    return record_open(layer, channel, record.bytes, record.size, plain) == 4 &&
           memcmp(plain, "hush", 4) == 0;
}

TEST(a_record_opens_once_and_only_whole_on_its_own_channel_and_way)
{
    make_layers();
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const Record record = seal(channel);
        assert_in_range(record.size, 4 + 16, 4 + 20);
        for (size_t bit = 0; bit < 8 * record.size; bit++) {
            Record altered = record;
            altered.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_false(opens(&server, channel, altered));
        }
        assert_false(opens(&client, channel, record));
        assert_false(opens(&server, (Channel)!channel, record));
        assert_true(opens(&server, channel, record));
        assert_false(opens(&server, channel, record));
    }
}

/* The reference is a flag for every record ever sent. It passes 16 bits of the counter twice. */
TEST(the_replay_window_takes_each_recent_record_once_in_any_order)
{
    enum { COUNT = 140000, KEPT = 100 };
    static bool seen[COUNT];
    Record sent[KEPT];
    Rng rng = rng_make(1);
    int newest = -1;
    make_layers();
    for (int i = 0; i < COUNT; i++) {
        sent[i % KEPT] = seal(CHANNEL_UNRELIABLE);
        const int number = i - rng_below(&rng, min_int(i + 1, KEPT));
        const bool is_due = !seen[number] && number > newest - 64;
        assert_int_equal(opens(&server, CHANNEL_UNRELIABLE, sent[number % KEPT]), is_due);
        seen[number] |= is_due;
        newest = max_int(newest, number);
    }
}

TEST(a_reason_cannot_be_changed_or_reflected)
{
    make_layers();
    const uint32_t left = record_seal_reason(&client, 1);
    assert_true(record_reason_is_authentic(&server, left));
    assert_false(record_reason_is_authentic(&client, left));
    assert_false(record_reason_is_authentic(&server, left ^ 2));
    assert_false(record_reason_is_authentic(&server, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_opens_once_and_only_whole_on_its_own_channel_and_way),
        cmocka_unit_test(the_replay_window_takes_each_recent_record_once_in_any_order),
        cmocka_unit_test(a_reason_cannot_be_changed_or_reflected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
