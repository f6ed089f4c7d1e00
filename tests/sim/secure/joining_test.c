/* What joining costs a server, counted in curve operations, and who gets in. */
#include "tests/sim/net/rig/rig.h"
#include "tests/support/check.h"
#include "tests/support/wrap.h"

static int multiplications;

WRAP(int, crypto_scalarmult_ristretto255, uint8_t *product, const uint8_t *scalar,
     const uint8_t *point)
{
    multiplications++;
    return REAL(crypto_scalarmult_ristretto255)(product, scalar, point);
}

static Rig *create_locked(const char *password)
{
    MatchOptions options = rig_options("empty:32");
    options.password = password;
    options.max_clients = RIG_GUESTS_MAX;
    return rig_create(&options);
}

TEST(a_crowd_joins_at_once_with_no_more_than_ten_curve_operations_a_tick)
{
    Rig *rig = create_locked("open sesame");
    for (int i = 0; i < RIG_GUESTS_MAX; i++) {
        rig_add_guest(rig, (SessionOptions){.password = "open sesame"}, PERFECT_LINK);
    }
    rig->server_stalled = true;
    for (int tick = 0; tick < SECONDS(1); tick++) {
        rig_run(rig, 1);
        multiplications = 0;
        match_tick(rig->match, rig->now_ns);
        assert_in_range(multiplications, 0, 10);
    }
    assert_int_equal(match_counters(rig->match).clients, RIG_GUESTS_MAX);
    rig_destroy(rig);
}

TEST(joins_complete_at_30_percent_loss_and_250_ms_each_way)
{
    Rig *rig = create_locked("open sesame");
    for (int i = 0; i < 32; i++) {
        rig_add_guest(rig, (SessionOptions){.password = "open sesame"},
                      (Faults){.loss_percent = 30, .latency_ms = 250});
    }
    for (int i = 0; i < 32; i++) {
        rig_await(rig, &rig->guests[i], SESSION_PLAYING, SECONDS(30));
    }
    rig_destroy(rig);
}

TEST(an_accent_matches_however_it_was_typed)
{
    Rig *rig = create_locked("caf\xC3\xA9");
    rig_await(rig, rig_add_guest(rig, (SessionOptions){.password = "cafe\xCC\x81"}, PERFECT_LINK),
              SESSION_PLAYING, SECONDS(1));
    rig_destroy(rig);
}

TEST(a_server_with_no_password_cannot_pass_for_one_that_has)
{
    Rig *rig = create_locked(NULL);
    Guest *guest = rig_add_guest(rig, (SessionOptions){.password = "open sesame"}, PERFECT_LINK);
    multiplications = 0;
    rig_await(rig, guest, SESSION_ENDED, SECONDS(1));
    assert_says(guest, "has no password");
    assert_int_equal(multiplications, 0);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_joins_at_once_with_no_more_than_ten_curve_operations_a_tick),
        cmocka_unit_test(joins_complete_at_30_percent_loss_and_250_ms_each_way),
        cmocka_unit_test(an_accent_matches_however_it_was_typed),
        cmocka_unit_test(a_server_with_no_password_cannot_pass_for_one_that_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
