/* Two companions beside a quiet player, over many heists. */
#include "server/maps/mapload.h"
#include "shared/base/memory.h"
#include "shared/sim/core/combat.h"
#include "tests/sim/bots/crew.h"

enum { HEISTS = 200, QUIET_SEAT = 0 };

typedef struct {
    bool found_out;
    int unprovoked_attacks;
    bool revived;
} Tally;

/* The player sneaks for treasure as a bot would, but never uses a weapon. */
static void play(World *world, Fog *fog, Bot **bots, int ticks, Tally *tally)
{
    for (int tick = 0; tick < ticks && !tally->revived; tick++) {
        Input inputs[3];
        fog_update(fog, world);
        for (int seat = 0; seat < 3; seat++) {
            inputs[seat] = bot_think(bots[seat], fog_view(fog, seat));
        }
        inputs[QUIET_SEAT].buttons &= BUTTON_SNEAK;
        world_step(world, inputs);
        int count;
        const Event *events = world_events(world, &count);
        for (int i = 0; i < count; i++) {
            const Event *event = &events[i];
            const bool is_attack = event->kind == EVENT_SHOT || event->kind == EVENT_SWING ||
                                   event->kind == EVENT_THROW;
            tally->found_out |= event->kind == EVENT_SPOTTED;
            tally->unprovoked_attacks +=
                is_attack && event->actor.seat > QUIET_SEAT && !tally->found_out;
            tally->revived |= event->kind == EVENT_REVIVE && event->subject.seat == QUIET_SEAT;
        }
    }
}

static Tally play_heist(const Map *map, uint64_t seed)
{
    World *world =
        world_create(&(WorldOptions){seed, 3, .tuning = tuning_defaults()}, map, MODE_HEIST);
    Fog *fog = fog_create();
    Bot *bots[3];
    for (int seat = 0; seat < 3; seat++) {
        world_join(world, "Someone", seat != QUIET_SEAT);
        bots[seat] = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, 3 * seed + (uint64_t)seat);
        bot_set_companion(bots[seat], seat != QUIET_SEAT);
    }
    Tally tally = {0};
    play(world, fog, bots, (8 + (int)(seed % 25)) * TICK_HZ, &tally);
    tally.revived = false;
    combat_strike(world, &(DamageInfo){PARTY_NOBODY, .weapon = WEAPON_NONE, .damage = 1000},
                  entity_find(world, world->players[QUIET_SEAT].body));
    play(world, fog, bots, 10 * TICK_HZ, &tally);
    for (int seat = 0; seat < 3; seat++) {
        bot_destroy(bots[seat]);
    }
    fog_destroy(fog);
    world_destroy(world);
    return tally;
}

TEST(they_start_no_fight_and_revive_within_10_s_nine_times_in_ten)
{
    const MapOptions options = map_options_defaults();
    const char *const names[] = {"manor", "docks", "crypt", "random:48"};
    int revived = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        Map *map = mapload(names[i], &options, NULL, &(Error){0});
        for (int seed = i; seed < HEISTS; seed += COUNT_OF(names)) {
            const Tally tally = play_heist(map, (uint64_t)seed);
            assert_int_equal(tally.unprovoked_attacks, 0);
            revived += tally.revived;
        }
        map_destroy(map);
    }
    print_message("revived in %d of %d\n", revived, HEISTS);
    assert_in_range(revived, HEISTS * 9 / 10, HEISTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_start_no_fight_and_revive_within_10_s_nine_times_in_ten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
