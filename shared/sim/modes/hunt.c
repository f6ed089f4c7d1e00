/* Thieves against wardens, in two halves. Each half is a round, with other wardens. */
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/round.h"
#include "shared/sim/objects/revival.h"
#include "shared/sim/objects/treasure.h"

enum { PLAYERS_PER_WARDEN = 4 };

static void prepare(World *world, const Round *last)
{
    const bool follows = round_is_first_half(last) && last->phase == PHASE_RESULTS;
    world->round.stage = follows ? 2 : 1;
    world->round.to_beat = follows ? last->team_scores[TEAM_BLUE] : 0;
    seats_deal_teams(world);
}

static int count_playing(const World *world, Team team)
{
    int count = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        count += seat_is_playing(world, seat) && world->player_infos[seat].team == team;
    }
    return count;
}

/* Seats take it in turn, over the whole evening. */
static void appoint_wardens(World *world, int wanted)
{
    for (int tried = 0; tried < world->seats_used && wanted > 0; tried++) {
        const int seat = world->next_warden % world->seats_used;
        world->next_warden = seat + 1;
        if (seat_is_playing(world, seat) && world->player_infos[seat].team == TEAM_BLUE) {
            world->player_infos[seat].team = TEAM_ORANGE;
            player_respawn(world, seat);
            wanted--;
        }
    }
}

static void begin(World *world)
{
    const int players = seats_playing(world);
    appoint_wardens(world, players < 2 ? 0 : max_int((players + 1) / PLAYERS_PER_WARDEN, 1));
    const int thieves = max_int(count_playing(world, TEAM_BLUE), 1);
    /* More wardens leave less of the map unwatched. */
    const float watch = sqrtf((float)max_int(count_playing(world, TEAM_ORANGE), 1));
    world->round.goal = max_int((int)(world->tuning.hunt_loot * (float)thieves / watch), 1);
}

static Input intercept(World *world, Entity *body, Input input)
{
    const Tuning *tuning = &world->tuning;
    const bool is_warden = body->team == TEAM_ORANGE;
    Pawn *pawn = &world->players[body->maker.seat].pawn;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT && !world->in_lobby; weapon++) {
        const bool has =
            is_warden ? !weapon_is_thrown(weapon) : weapon_info(weapon)->bot_use == BOT_USE_LURE;
        pawn->flags |= has ? 0 : PAWN_LACKS(weapon);
    }
    if (is_warden) {
        input_set_aim(&input, angle_turn_toward(body->facing_deg, input_aim_deg(input),
                                                tuning->warden_turn_rate * TICK_S));
    }
    return input;
}

static void equip(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        Entity *body = entity_find(world, world->players[seat].body);
        if (body != NULL && body->team == TEAM_ORANGE) {
            body->flags |= ENTITY_WARDEN;
            body->fov_deg = world->tuning.warden_fov;
            body->range_m = world->tuning.warden_range;
        } else if (body != NULL) {
            body->full_health = (int)world->tuning.hunt_health;
            body->health = min_int(body->health, body->full_health);
        }
    }
}

/* On a map with no cell, a thief waits where they were caught. */
static void jail(World *world, int seat)
{
    Player *player = &world->players[seat];
    FOR_EACH_ENTITY (cell, world) {
        if (cell->kind == KIND_CELL) {
            /* A new body, so that no client glides across the map. */
            player_respawn_at(world, seat, cell->position);
            player_lay_low(world, seat);
            break;
        }
    }
    player->respawn_ticks = ticks_from_seconds(world->tuning.hunt_cell);
}

/* While no warden is here a thief stands in, and the mode's value is one more than their seat. */
static void cover_for_wardens(World *world)
{
    const int wardens = count_playing(world, TEAM_ORANGE);
    const int stand_in = world->mode_value - 1;
    if (wardens == 0 && seats_playing(world) > 1) {
        appoint_wardens(world, 1);
        world->mode_value = world->next_warden;
    } else if (wardens > 1 && seat_is_playing(world, stand_in)) {
        world->player_infos[stand_in].team = TEAM_BLUE;
        player_respawn(world, stand_in);
        world->mode_value = 0;
    }
}

static void step(World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event event = world->events.items[i];
        if (event.kind == EVENT_DEATH && seat_is_playing(world, event.subject.seat)) {
            jail(world, event.subject.seat);
        }
    }
    cover_for_wardens(world);
    equip(world);
    revivals_step(world);
    int *delivered = &world->round.team_scores[TEAM_BLUE];
    *delivered += treasures_deliver(world);
    treasures_lay_out(world,
                      min_int(world->round.goal - *delivered, count_playing(world, TEAM_BLUE)));
}

static void judge(World *world, bool time_up)
{
    const Tuning *tuning = &world->tuning;
    for (int seat = 0; seat < world->seats_used; seat++) {
        PlayerInfo *standing = &world->player_infos[seat];
        standing->score = standing->deliveries * (int)tuning->heist_delivery_score +
                          standing->revives * (int)tuning->heist_revive_score +
                          standing->kills * (int)tuning->hunt_catch_score;
    }
    const int delivered = world->round.team_scores[TEAM_BLUE];
    if (time_up || delivered >= world->round.goal) {
        const bool won = 2 * delivered > world->round.goal;
        round_finish(world, won ? OUTCOME_WON : OUTCOME_LOST, won ? TEAM_BLUE : TEAM_ORANGE,
                     SEAT_NONE);
    }
}

const ModeRules mode_hunt = {
    .prepare = prepare,
    .begin = begin,
    .step = step,
    .judge = judge,
    .intercept = intercept,
};
