/* Bots that share a map, its terrain and their search memory play as if each had its own. */
#include "tests/sim/net/rig/rig.h"

enum { GUESTS = 12 };

typedef struct {
    uint64_t world_hash;
    double prediction_error_m;
    int distinct_terrains;
} Ending;

static void add_up(Ending *ending, const Rig *rig)
{
    for (int i = 0; i < GUESTS; i++) {
        const Guest *guest = &rig->guests[i];
        ending->prediction_error_m += session_stats(guest->session).prediction_error_total_m;
        ending->distinct_terrains += i == 0 || guest->view->terrain != rig->guests[0].view->terrain;
    }
}

static Ending play(const char *map, MapCache *maps)
{
    const MatchOptions options = rig_options(map);
    Rig *rig = rig_create(&options);
    for (int i = 0; i < GUESTS; i++) {
        Guest *guest = rig_add_guest(rig, (SessionOptions){.maps = maps}, LINK_OF_PING_MS(20 * i));
        guest->bot = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, (uint64_t)i);
        if (maps != NULL && i > 0) {
            bot_share_memory(guest->bot, rig->guests[0].bot);
        }
    }
    rig_run(rig, SECONDS(15));
    Ending ending = {0};
    add_up(&ending, rig);
    match_change_map(rig->match, &(RoundSetup){.map = "random:48"}, (Completion){0});
    rig_run(rig, SECONDS(5));
    add_up(&ending, rig);
    ending.world_hash = world_hash(match_world(rig->match));
    rig_destroy(rig);
    return ending;
}

TEST(the_match_and_every_prediction_are_the_same)
{
    /* One has doors, and the other barrels that only some can see. */
    const char *const maps[] = {"museum", "random:72"};
    for (int i = 0; i < 2; i++) {
        MapCache cache = {.shares_terrain = true};
        const Ending apart = play(maps[i], NULL);
        const Ending together = play(maps[i], &cache);
        map_cache_release(&cache);
        assert_int_equal(apart.distinct_terrains, 2 * GUESTS);
        assert_int_equal(together.distinct_terrains, 2);
        assert_int_equal(together.world_hash, apart.world_hash);
        assert_true(together.prediction_error_m == apart.prediction_error_m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_match_and_every_prediction_are_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
