#include "shared/sim/roster.h"

#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/round.h"
#include "shared/sim/objects/ping.h"

/* In players. Two lets a pair change places, one after the other. */
enum { TEAM_LEAD_MAX = 2 };

static int take_seat(World *world, const char *name, bool bot)
{
    int seat = 0;
    while (seat < world->seat_count && world->player_infos[seat].taken) {
        seat++;
    }
    if (seat == world->seat_count) {
        return SEAT_NONE;
    }
    PlayerInfo standing = {
        .taken = true, .away = true, .bot = bot, .team = team_for_newcomer(world)};
    text_copy(standing.name, NAME_BYTES, name);
    world->player_infos[seat] = standing;
    world->seats_used = max_int(world->seats_used, seat + 1);
    return seat;
}

int world_reserve(World *world, const char *name)
{
    return take_seat(world, name, false);
}

int world_join(World *world, const char *name, bool bot)
{
    const int seat = take_seat(world, name, bot);
    if (seat != SEAT_NONE) {
        world_set_away(world, seat, false);
    }
    return seat;
}

/* The seat's next holder must not score with the last one's bolts or blows. */
static void disown(World *world, int seat)
{
    FOR_EACH_ENTITY (entity, world) {
        if (entity->maker.seat == seat) {
            entity->maker.seat = SEAT_NONE;
        }
    }
    for (int other = 0; other < world->seats_used; other++) {
        if (world->players[other].last_rival.seat == seat) {
            world->players[other].credit_ticks = 0;
        }
    }
    if (world->round.winning_seat == seat) {
        world->round.winning_seat = SEAT_NONE;
    }
}

static PlayerInfo *taken_standing(const World *world, int seat)
{
    REQUIRE(seat >= 0 && seat < world->seat_count && world->player_infos[seat].taken);
    return &world->player_infos[seat];
}

void world_leave(World *world, int seat)
{
    PlayerInfo *standing = taken_standing(world, seat);
    player_withdraw(world, seat);
    disown(world, seat);
    *standing = (PlayerInfo){0};
    world->players[seat] = (Player){0};
    while (world->seats_used > 0 && !world->player_infos[world->seats_used - 1].taken) {
        world->seats_used--;
    }
}

void world_set_away(World *world, int seat, bool away)
{
    PlayerInfo *standing = taken_standing(world, seat);
    if (standing->away == away) {
        return;
    }
    standing->away = away;
    if (away) {
        player_withdraw(world, seat);
    } else if (world->players[seat].respawn_ticks <= 0) {
        /* Reconnecting is no short cut: the dead finish their wait, and nothing is refilled. */
        Pawn *pawn = &world->players[seat].pawn;
        const Pawn before = *pawn;
        player_respawn(world, seat);
        memcpy(pawn->weapons, before.weapons, sizeof pawn->weapons);
    }
}

bool world_lose_link(World *world, int seat)
{
    const int events_before = world->events.count;
    player_forfeit(world, seat);
    world_set_away(world, seat, true);
    return world->events.count > events_before;
}

SeatRecord world_seat_record(const World *world, int seat)
{
    const Player *player = &world->players[seat];
    SeatRecord record = {.standing = *taken_standing(world, seat),
                         .round_number = world->round.number,
                         .respawn_tick = world->tick + (Tick)max_int(player->respawn_ticks, 0)};
    memcpy(record.weapons, player->pawn.weapons, sizeof record.weapons);
    return record;
}

/* The seat gets no body before the record's would have. */
static void inherit_respawn_wait(World *world, int seat, const SeatRecord *record)
{
    Player *player = &world->players[seat];
    if (record->round_number == world->round.number && record->respawn_tick > world->tick) {
        player->respawn_ticks =
            max_int(player->respawn_ticks, (int)(record->respawn_tick - world->tick));
    }
}

void world_restore_seat(World *world, int seat, const SeatRecord *record)
{
    PlayerInfo *standing = taken_standing(world, seat);
    standing->total_score = record->standing.total_score;
    standing->wins = record->standing.wins;
    if (record->round_number != world->round.number || phase_precedes_play(world->round.phase)) {
        return;
    }
    PlayerInfo restored = record->standing;
    restored.away = true;
    memcpy(restored.name, standing->name, NAME_BYTES);
    *standing = restored;
    memcpy(world->players[seat].pawn.weapons, record->weapons, sizeof record->weapons);
    inherit_respawn_wait(world, seat, record);
}

bool world_has_rivals(const World *world)
{
    return world->mode->sides != SIDES_ALL_TOGETHER;
}

bool world_has_two_teams(const World *world)
{
    return world->mode->sides == SIDES_TWO_TEAMS;
}

static int bot_of_team(const World *world, Team team)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        const PlayerInfo *standing = &world->player_infos[seat];
        if (seat_is_playing(world, seat) && standing->bot && standing->team == team) {
            return seat;
        }
    }
    return SEAT_NONE;
}

void world_set_team(World *world, int seat, Team team)
{
    taken_standing(world, seat)->team = team;
    if (world->players[seat].body != ENTITY_NONE) {
        player_respawn(world, seat);
    }
}

bool world_switch_team(World *world, int seat, Error *error)
{
    if (world->mode->sides != SIDES_TWO_TEAMS || !phase_precedes_play(world->round.phase) ||
        !seat_is_playing(world, seat)) {
        return error_set(error, "Teams change only before a team match starts.");
    }
    const Team from = world->player_infos[seat].team;
    const Team to = from == TEAM_BLUE ? TEAM_ORANGE : TEAM_BLUE;
    const int left_behind = team_size(world, from) - 1;
    const int lead = team_size(world, to) + 1 - left_behind;
    const int bot = bot_of_team(world, to);
    if (lead > 1 && bot != SEAT_NONE) {
        world_set_team(world, bot, from);
    } else if (lead > (left_behind > 0 ? TEAM_LEAD_MAX : 1)) {
        return error_set(error, "That would leave the teams too uneven.");
    }
    world_set_team(world, seat, to);
    return true;
}

int world_seat_count(const World *world)
{
    return world->seat_count;
}

const PlayerInfo *world_standings(const World *world)
{
    return world->player_infos;
}

void world_ping(World *world, int seat, Vec2 position)
{
    const TileGrid *tiles = &world->map->tiles;
    if (seat_is_playing(world, seat)) {
        ping_place(world, seat,
                   vec2(clampf(position.x, 0, (float)tiles->width),
                        clampf(position.y, 0, (float)tiles->height)));
    }
}

void world_set_ready(World *world, int seat, bool ready)
{
    taken_standing(world, seat)->ready =
        ready && (world->in_lobby || world->round.phase == PHASE_RESULTS);
}

void world_set_colour(World *world, int seat, int colour)
{
    PlayerInfo *chooser = taken_standing(world, seat);
    for (int other = 0; other < world->seats_used; other++) {
        PlayerInfo *holder = &world->player_infos[other];
        if (other != seat && holder->taken && holder->colour == 0 &&
            player_colour(holder, other) == colour) {
            holder->colour = player_colour(chooser, seat) + 1;
        }
    }
    chooser->colour = colour + 1;
}

bool world_leave_lobby(World *world, Error *error)
{
    if (!world->in_lobby) {
        return error_set(error, "the match is not in its lobby; `lobby` calls it back there");
    }
    world->in_lobby = false;
    round_prepare(world);
    return true;
}

void world_call_lobby(World *world)
{
    world->in_lobby = true;
    round_prepare(world);
}

bool world_round_is_under_way(const World *world)
{
    return world->round.phase == PHASE_PLAY && !world->mode->endless && world->seats_used > 0;
}

void world_extend_results(World *world, int ticks)
{
    if (world->round.phase == PHASE_RESULTS) {
        world->round.phase_end_tick += (Tick)ticks;
    }
}

int world_people_present(const World *world)
{
    int count = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        count += seat_is_playing(world, seat) && !world->player_infos[seat].bot;
    }
    return count;
}
