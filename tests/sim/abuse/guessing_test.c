/* Wrong passwords cost only the address that they come from. */
#include "server/match/password_auth.h"
#include "tests/support/check.h"

enum { FIRST_IP = 0x0A000001, NEIGHBOURS = 8192, GUESSES_ALLOWED = 5 };

TEST(a_guesser_locks_out_itself_and_no_neighbour)
{
    static PasswordAuth auth;
    password_auth_init(&auth, "secret");
    Challenge challenge = password_challenge(&auth.key);
    Proof right = password_prove(&auth.key, &challenge);
    Proof wrong = {0};
    Refusal refusal;
    for (int i = 0; i < GUESSES_ALLOWED; i++) {
        assert_false(password_auth_accepts(
            &auth, (Guess){{host_from_ipv4(FIRST_IP), 0}, &challenge, &wrong}, 1, &refusal));
    }
    for (uint32_t ip = FIRST_IP + 1; ip <= FIRST_IP + NEIGHBOURS; ip++) {
        assert_true(password_auth_accepts(
            &auth, (Guess){{host_from_ipv4(ip), 0}, &challenge, &right}, 1, &refusal));
    }
    assert_false(password_auth_accepts(
        &auth, (Guess){{host_from_ipv4(FIRST_IP), 0}, &challenge, &right}, 1, &refusal));
    assert_int_equal(refusal, REFUSAL_TOO_MANY_GUESSES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guesser_locks_out_itself_and_no_neighbour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
