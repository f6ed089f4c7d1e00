#include "server/match/team_balance.h"

#include <limits.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/sim/roster.h"

/* No round has this number, so such a player is the last to be moved. */
enum { CHOSEN_BY_HOST = INT_MAX };

struct TeamBalance {
    World *world;
    const PlayerList *players;
    int *chosen_in_round; /* By seat. Zero for one who took the team that they were given. */
};

/* Held seats are left out, because their players may never come back. */
typedef struct {
    int people[TEAM_COUNT];
    int all[TEAM_COUNT];
    bool was_chosen[TEAM_COUNT];
} TeamSizes;

TeamBalance *team_balance_create(World *world, const PlayerList *players)
{
    TeamBalance *balance = NEW(TeamBalance);
    *balance = (TeamBalance){world, players, NEW_ARRAY(int, world_seat_count(world))};
    return balance;
}

void team_balance_destroy(TeamBalance *balance)
{
    if (balance != NULL) {
        free(balance->chosen_in_round);
        free(balance);
    }
}

static TeamSizes count_without(const TeamBalance *balance, int left_out)
{
    const PlayerInfo *player_infos = world_standings(balance->world);
    TeamSizes sizes = {0};
    for (int seat = 0; seat < world_seat_count(balance->world); seat++) {
        const SeatState state = player_list_seat_state(balance->players, seat);
        if (seat != left_out && (state == SEAT_BOT || state == SEAT_CONNECTED)) {
            const Team team = player_infos[seat].team;
            sizes.all[team]++;
            sizes.people[team] += state == SEAT_CONNECTED;
            sizes.was_chosen[team] |= state == SEAT_CONNECTED && balance->chosen_in_round[seat] > 0;
        }
    }
    return sizes;
}

static Team smaller(const int sizes[TEAM_COUNT])
{
    return sizes[TEAM_ORANGE] < sizes[TEAM_BLUE] ? TEAM_ORANGE : TEAM_BLUE;
}

static Team other(Team team)
{
    return team == TEAM_BLUE ? TEAM_ORANGE : TEAM_BLUE;
}

static int lead(const int sizes[TEAM_COUNT])
{
    return abs(sizes[TEAM_BLUE] - sizes[TEAM_ORANGE]);
}

void team_balance_place(TeamBalance *balance, int seat, bool resumed)
{
    balance->chosen_in_round[seat] = 0;
    if (world_has_two_teams(balance->world) &&
        !(resumed && world_round_is_under_way(balance->world))) {
        const TeamSizes sizes = count_without(balance, seat);
        world_set_team(balance->world, seat,
                       smaller(lead(sizes.people) > 0 ? sizes.people : sizes.all));
    }
}

bool team_balance_switch(TeamBalance *balance, int seat, Error *error)
{
    if (!world_switch_team(balance->world, seat, error)) {
        return false;
    }
    balance->chosen_in_round[seat] = world_round(balance->world)->number;
    return true;
}

void team_balance_assign(TeamBalance *balance, int seat, Team team)
{
    if (world_standings(balance->world)[seat].team != team) {
        world_set_team(balance->world, seat, team);
    }
    balance->chosen_in_round[seat] = CHOSEN_BY_HOST;
}

/* How readily a player is moved: a bot first, then whoever upset the teams in this warm-up, and
 * last one who chose their side earlier. Zero for one who cannot be. */
static int mobility(const TeamBalance *balance, int seat, bool bots_too)
{
    const SeatState state = player_list_seat_state(balance->players, seat);
    const int chosen = balance->chosen_in_round[seat];
    if (state != SEAT_CONNECTED) {
        return state == SEAT_BOT && bots_too ? 4 : 0;
    }
    if (chosen == 0) {
        return 2;
    }
    return chosen == world_round(balance->world)->number ? 3 : 1;
}

static void move_one_to(TeamBalance *balance, Team team, bool bots_too)
{
    const PlayerInfo *player_infos = world_standings(balance->world);
    int mover = SEAT_NONE;
    int most = 1;
    for (int seat = 0; seat < world_seat_count(balance->world); seat++) {
        if (player_infos[seat].team == other(team) && mobility(balance, seat, bots_too) >= most) {
            most = mobility(balance, seat, bots_too);
            mover = seat;
        }
    }
    world_set_team(balance->world, mover, team);
    balance->chosen_in_round[mover] = 0;
}

static void even_out(TeamBalance *balance)
{
    TeamSizes sizes = count_without(balance, SEAT_NONE);
    /* Friends who chose to stand together against the bots may. */
    while (lead(sizes.people) > 1 && !sizes.was_chosen[other(smaller(sizes.people))]) {
        move_one_to(balance, smaller(sizes.people), false);
        sizes = count_without(balance, SEAT_NONE);
    }
    while (lead(sizes.all) > 1) {
        move_one_to(balance, smaller(sizes.all), true);
        sizes = count_without(balance, SEAT_NONE);
    }
}

void team_balance_review(TeamBalance *balance)
{
    const World *world = balance->world;
    const Round *round = world_round(world);
    const bool warmup_starts = round->phase == PHASE_WAITING || world_round_is_over(world);
    const bool warmup_ends =
        round->phase == PHASE_WARMUP && world_tick(world) + 1 >= round->phase_end_tick;
    if (world_has_two_teams(world) && (warmup_starts || warmup_ends)) {
        even_out(balance);
    }
}

int team_balance_spare_bot(const TeamBalance *balance)
{
    const PlayerInfo *player_infos = world_standings(balance->world);
    const TeamSizes sizes = count_without(balance, SEAT_NONE);
    int chosen = SEAT_NONE;
    for (int seat = 0; seat < world_seat_count(balance->world); seat++) {
        if (player_list_seat_state(balance->players, seat) == SEAT_BOT &&
            (chosen == SEAT_NONE ||
             sizes.all[player_infos[seat].team] >= sizes.all[player_infos[chosen].team])) {
            chosen = seat;
        }
    }
    return chosen;
}

void team_balance_place_bot(TeamBalance *balance, int seat)
{
    if (world_has_two_teams(balance->world)) {
        const Team team = smaller(count_without(balance, seat).all);
        if (team != world_standings(balance->world)[seat].team) {
            world_set_team(balance->world, seat, team);
        }
    }
}
