#include "server/match/fill_ins.h"

#include "server/match/roll.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/hash.h"

/* Room to add bots later, to a match that started with few. */
enum { SEATS_AT_LEAST = 64 };

static const char *const NAMES[] = {
    "Magpie", "Stoat", "Heron", "Vixen",  "Marten", "Shrike", "Otter",  "Lynx",
    "Wren",   "Adder", "Moth",  "Badger", "Kite",   "Weasel", "Pika",   "Jackal",
    "Newt",   "Swift", "Mink",  "Osprey", "Gecko",  "Hare",   "Ferret", "Owl",
};

int fill_ins_seat_count(const MatchOptions *options)
{
    return max_int(options->bots, SEATS_AT_LEAST);
}

bool fill_ins_init(FillIns *fill_ins, const MatchOptions *options, Error *error)
{
    *fill_ins =
        (FillIns){.wanted_players = options->bots, .brain = BRAIN_DEFAULT, .skill = SKILL_NORMAL};
    if (options->brain != NULL && !brain_by_name(options->brain, &fill_ins->brain)) {
        return error_set(error, "there is no brain named \"%s\"", options->brain);
    }
    if (options->skill != NULL && !skill_by_name(options->skill, &fill_ins->skill)) {
        return error_set(error, "there is no skill named \"%s\"", options->skill);
    }
    return true;
}

static void hire(Match *match)
{
    FillIns *fill_ins = &match->fill_ins;
    uint64_t number = fill_ins->hired++;
    UniqueName name = roll_free_name(match, NAMES[number % COUNT_OF(NAMES)]);
    int seat = world_join(match->world, name.text, true);
    REQUIRE(seat != SEAT_NONE);
    Bot *bot = bot_create(fill_ins->brain, fill_ins->skill, hash_u64(match->options.seed, number));
    bot_set_companion(bot, true);
    match->seats[seat].bot = bot;
    match->inputs[seat] = (Input){0};
    fill_ins->count++;
}

/* The last bot of the largest team that has one, so that the sides stay even. */
static int seat_to_give_up(const Match *match)
{
    const Standing *standings = world_standings(match->world);
    int team_sizes[TEAM_COUNT] = {0};
    for (int seat = 0; seat < match->seat_count; seat++) {
        team_sizes[standings[seat].team] += standings[seat].taken && !match->seats[seat].held;
    }
    int chosen = SEAT_NONE;
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (match->seats[seat].bot != NULL &&
            (chosen == SEAT_NONE ||
             team_sizes[standings[seat].team] >= team_sizes[standings[chosen].team])) {
            chosen = seat;
        }
    }
    return chosen;
}

static void retire(Match *match)
{
    int seat = seat_to_give_up(match);
    world_leave(match->world, seat);
    bot_destroy(match->seats[seat].bot);
    match->seats[seat] = (Seat){0};
    match->fill_ins.count--;
}

void fill_ins_balance(Match *match)
{
    int people = match->counters.clients - match->counters.spectators;
    int wanted = max_int(match->fill_ins.wanted_players - people, 0);
    while (match->fill_ins.count > wanted) {
        retire(match);
    }
    while (match->fill_ins.count < wanted) {
        hire(match);
    }
}

void fill_ins_think(Match *match)
{
    for (int seat = 0, left = match->fill_ins.count; left > 0; seat++) {
        if (match->seats[seat].bot != NULL) {
            match->inputs[seat] = bot_think(match->seats[seat].bot, fog_view(match->fog, seat));
            left--;
        }
    }
}

bool match_set_bots(Match *match, int players, Error *error)
{
    int most = fill_ins_seat_count(&match->options);
    if (players < 0 || players > most) {
        return error_set(error, "bots can top this match up to between 0 and %d players", most);
    }
    match->fill_ins.wanted_players = players;
    fill_ins_balance(match);
    return true;
}
