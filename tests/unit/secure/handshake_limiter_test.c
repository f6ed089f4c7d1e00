#include "protocol/secure/handshake_limiter.h"
#include "tests/support/check.h"

enum { FIRST_IP = 0x0A000001, NEIGHBOURS = 8192 };

TEST(a_guesser_locks_out_itself_and_no_neighbour)
{
    static HandshakeLimiter limiter;
    const Host guesser = host_from_ipv4(FIRST_IP);
    for (int i = 0; i < 5; i++) {
        assert_true(handshake_limiter_allows_guess(&limiter, guesser, 1));
        handshake_limiter_note_wrong_guess(&limiter, guesser, 1);
    }
    for (uint32_t ip = FIRST_IP + 1; ip <= FIRST_IP + NEIGHBOURS; ip++) {
        assert_true(handshake_limiter_allows_guess(&limiter, host_from_ipv4(ip), 1));
    }
    assert_false(handshake_limiter_allows_guess(&limiter, guesser, 3 * SECOND_NS));
    assert_true(handshake_limiter_allows_guess(&limiter, guesser, 3 * SECOND_NS + 1));
}

TEST(an_address_of_eight_clients_opens_sixteen_at_once_and_then_four_a_second)
{
    static HandshakeLimiter limiter;
    int opened = 0;
    for (uint64_t ms = 0; ms <= 10000; ms++) {
        opened +=
            handshake_limiter_take_opening(&limiter, host_from_ipv4(FIRST_IP), 8, ms * 1000000);
    }
    assert_int_equal(opened, 16 + 40);
    assert_true(
        handshake_limiter_take_opening(&limiter, host_from_ipv4(FIRST_IP + 1), 8, 10 * SECOND_NS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guesser_locks_out_itself_and_no_neighbour),
        cmocka_unit_test(an_address_of_eight_clients_opens_sixteen_at_once_and_then_four_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
