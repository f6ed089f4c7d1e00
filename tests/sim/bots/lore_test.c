/* What bots know of each creature, which they read from its traits and breed. */
#include "shared/base/memory.h"
#include "shared/game/kind.h"
#include "tests/support/check.h"

TEST(each_kind_is_known_for_what_it_does)
{
    static const struct {
        EntityKind kind;
        bool hostile, hears, investigates, sweeps, stabbed;
    } lore[] = {
        {KIND_GUARD, .hostile = true, .hears = true, .investigates = true, .stabbed = true},
        {KIND_TROLL, .hostile = true, .hears = true, .investigates = true},
        {KIND_CROW, .hears = true},
        {KIND_TURRET, .hostile = true, .sweeps = true},
        {.kind = KIND_BARREL},
        {.kind = KIND_COUNT + 7},
    };
    for (int i = 0; i < COUNT_OF(lore); i++) {
        assert_int_equal(kind_is_hostile(lore[i].kind), lore[i].hostile);
        assert_int_equal(kind_hears(lore[i].kind), lore[i].hears);
        assert_int_equal(kind_investigates(lore[i].kind), lore[i].investigates);
        assert_int_equal(kind_sweeps(lore[i].kind), lore[i].sweeps);
        assert_int_equal(kind_is_stabbed_if_calm(lore[i].kind), lore[i].stabbed);
    }
}

TEST(a_turn_rate_follows_the_tuning)
{
    Tuning tuning = tuning_defaults();
    tuning.troll_turn_rate = 500;
    assert_near(kind_turn_rate_deg_s(KIND_TROLL, &tuning), 500, 0);
    assert_near(kind_turn_rate_deg_s(KIND_COUNT + 7, &tuning), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_known_for_what_it_does),
        cmocka_unit_test(a_turn_rate_follows_the_tuning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
