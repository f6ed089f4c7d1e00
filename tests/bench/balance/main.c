/* Plays whole rounds with bots alone, and prints how each ended: one line for each seed.
 * Usage: balance-bench MAP MODE FIRST_SEED SEEDS SKILL[:BRAIN][,...] [KEY=VALUE]... */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/mapload.h"
#include "shared/base/require.h"
#include "shared/bot/bot.h"
#include "shared/sim/fog.h"

enum { SEATS = 16 };

static int seat_bots(World *world, const char *list, uint64_t seed, Bot **bots)
{
    int count = 0;
    for (const char *at = list; *at != '\0' && count < SEATS;
         at += strcspn(at, ","), at += *at == ',') {
        char skill_word[16] = "";
        char brain_word[16] = "default";
        SkillId skill;
        BrainId brain;
        REQUIRE(sscanf(at, "%15[a-z]:%15[a-z]", skill_word, brain_word) > 0);
        REQUIRE(skill_by_name(skill_word, &skill) && brain_by_name(brain_word, &brain));
        bots[count] = bot_create(brain, skill, seed * SEATS + (uint64_t)count);
        count += world_join(world, "Bot", true) != SEAT_NONE;
    }
    return count;
}

static void play(const MapOptions *options, char **argv, ModeId mode)
{
    Error error;
    Map *map = mapload(argv[1], options, NULL, &error);
    REQUIRE(map != NULL);
    World *world =
        world_create(&(WorldOptions){options->seed, SEATS, .tuning = options->tuning}, map, mode);
    Fog *fog = fog_create();
    Bot *bots[SEATS];
    const int count = seat_bots(world, argv[5], options->seed, bots);
    const Round *round = world_round(world);
    Input inputs[SEATS] = {0};
    while (round->phase != PHASE_RESULTS) {
        fog_update(fog, world);
        for (int seat = 0; seat < count; seat++) {
            inputs[seat] = bot_think(bots[seat], fog_view(fog, seat));
        }
        world_step(world, inputs);
    }
    int spotted = 0;
    for (int seat = 0; seat < count; seat++) {
        spotted += world_standings(world)[seat].spotted;
        bot_destroy(bots[seat]);
    }
    printf("won %d seat %d team %d blue %d orange %d goal %d seconds %d spotted %d\n",
           round->outcome == OUTCOME_WON, round->winning_seat, round->winning_team,
           round->team_scores[TEAM_BLUE], round->team_scores[TEAM_ORANGE], round->goal,
           (int)(world_tick(world) / TICK_HZ), spotted);
    fog_destroy(fog);
    world_destroy(world);
    map_destroy(map);
}

int main(int argc, char **argv)
{
    ModeId mode;
    REQUIRE(argc >= 6 && mode_by_name(argv[2], &mode));
    MapOptions options = map_options_defaults();
    Error error;
    for (int i = 6; i < argc; i++) {
        REQUIRE(tuning_assign(&options.tuning, argv[i], &error));
    }
    const uint64_t first = strtoull(argv[3], NULL, 10);
    for (options.seed = first; options.seed < first + strtoull(argv[4], NULL, 10); options.seed++) {
        play(&options, argv, mode);
    }
    return 0;
}
