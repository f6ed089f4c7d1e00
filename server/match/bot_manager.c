#include "server/match/bot_manager.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/bot/bot.h"
#include "shared/math/hash.h"

/* Room to add bots later, to a match that started with few. */
enum { SEATS_AT_LEAST = 64 };

static const char *const NAMES[] = {
    "Magpie", "Stoat", "Heron", "Vixen",  "Marten", "Shrike", "Otter",  "Lynx",
    "Wren",   "Adder", "Moth",  "Badger", "Kite",   "Weasel", "Pika",   "Jackal",
    "Newt",   "Swift", "Mink",  "Osprey", "Gecko",  "Hare",   "Ferret", "Owl",
};

typedef struct {
    Bot *bot;
    int seat;
    Input input;
} SeatedBot;

struct BotManager {
    PlayerList *players;
    TeamBalance *teams;
    BrainId brain;
    SkillId skill;
    uint64_t seed;
    uint64_t added_ever; /* So that each gets a seed and a name of its own. */
    int wanted_players;
    SeatedBot *bots;
    int count;
    int capacity;
};

int bot_manager_seat_count(const MatchOptions *options)
{
    return max_int(options->bots, SEATS_AT_LEAST);
}

BotManager *bot_manager_create(const MatchOptions *options, PlayerList *players, TeamBalance *teams,
                               Error *error)
{
    BrainId brain = BRAIN_DEFAULT;
    SkillId skill = SKILL_NORMAL;
    if (options->brain != NULL && !brain_by_name(options->brain, &brain)) {
        error_set(error, "there is no brain named \"%s\"", options->brain);
        return NULL;
    }
    if (options->skill != NULL && !skill_by_name(options->skill, &skill)) {
        error_set(error, "there is no skill named \"%s\"", options->skill);
        return NULL;
    }
    BotManager *manager = NEW(BotManager);
    *manager = (BotManager){.players = players,
                            .teams = teams,
                            .brain = brain,
                            .skill = skill,
                            .seed = options->seed,
                            .wanted_players = options->bots,
                            .capacity = bot_manager_seat_count(options)};
    manager->bots = NEW_ARRAY(SeatedBot, manager->capacity);
    return manager;
}

void bot_manager_destroy(BotManager *manager)
{
    if (manager != NULL) {
        for (int i = 0; i < manager->count; i++) {
            bot_destroy(manager->bots[i].bot);
        }
        free(manager->bots);
        free(manager);
    }
}

static void add_bot(BotManager *manager)
{
    const uint64_t number = manager->added_ever++;
    const int seat = player_list_add_bot(manager->players, NAMES[number % COUNT_OF(NAMES)]);
    team_balance_place_bot(manager->teams, seat);
    Bot *bot = bot_create(manager->brain, manager->skill, hash_u64(manager->seed, number));
    bot_set_companion(bot, true);
    if (manager->count > 0) {
        bot_share_memory(bot, manager->bots[0].bot);
    }
    manager->bots[manager->count++] = (SeatedBot){.bot = bot, .seat = seat};
}

static void remove_bot(BotManager *manager)
{
    const int seat = team_balance_spare_bot(manager->teams);
    player_list_free_seat(manager->players, seat);
    SeatedBot *leaving = manager->bots;
    while (leaving->seat != seat) {
        leaving++;
    }
    bot_destroy(leaving->bot);
    *leaving = manager->bots[--manager->count];
}

void bot_manager_top_up(BotManager *manager)
{
    const int people = player_list_count(manager->players, SEAT_CONNECTED);
    const int wanted = max_int(manager->wanted_players - people, 0);
    while (manager->count > wanted) {
        remove_bot(manager);
    }
    while (manager->count < wanted) {
        add_bot(manager);
    }
}

bool bot_manager_set_wanted(BotManager *manager, int players, Error *error)
{
    if (players < 0 || players > manager->capacity) {
        return error_set(error, "bots can top this match up to between 0 and %d players",
                         manager->capacity);
    }
    manager->wanted_players = players;
    bot_manager_top_up(manager);
    return true;
}

void bot_manager_set_skill(BotManager *manager, SkillId skill)
{
    manager->skill = skill;
    for (int i = 0; i < manager->count; i++) {
        bot_set_skill(manager->bots[i].bot, skill);
    }
}

void bot_manager_think(BotManager *manager, Fog *fog)
{
    for (int i = 0; i < manager->count; i++) {
        SeatedBot *each = &manager->bots[i];
        each->input = bot_think(each->bot, fog_view(fog, each->seat));
    }
}

void bot_manager_take_inputs(const BotManager *manager, Input *inputs)
{
    for (int i = 0; i < manager->count; i++) {
        inputs[manager->bots[i].seat] = manager->bots[i].input;
    }
}
