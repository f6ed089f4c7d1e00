/* What a run makes of its settings. */
#include "server/soak/scenario.h"

#include "tests/support/check.h"

TEST(every_pairing_of_brain_and_skill_is_played)
{
    const Scenario scenario = {.skills = {{0, 1}, 2}, .brains = {{0, 1}, 2}};
    int pairings[2][2] = {0};
    for (int bot = 0; bot < 8; bot++) {
        pairings[scenario_brain(&scenario, bot)][scenario_skill(&scenario, bot)]++;
    }
    assert_memory_equal(pairings, ((int[2][2]){{2, 2}, {2, 2}}), sizeof pairings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pairing_of_brain_and_skill_is_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
