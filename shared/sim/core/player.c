#include "shared/sim/core/player.h"

#include <string.h>

#include "shared/game/units.h"
#include "shared/sim/core/spawn_place.h"
#include "shared/sim/objects/treasure.h"

static Player *player_of(const World *world, const Entity *body)
{
    return &world->players[body->maker.seat];
}

static int32_t arming(const World *world)
{
    return world->round.phase == PHASE_PLAY ? 0 : PAWN_UNARMED;
}

void player_show_state(const Player *player, Entity *body, bool sneaking)
{
    body->flags = (player->pawn.flags & PAWN_DOWNED ? ENTITY_DOWNED : 0) |
                  (player->pawn.flags & PAWN_CARRYING ? ENTITY_CARRYING : 0) |
                  (player->protection_ticks > 0 ? ENTITY_PROTECTED : 0) |
                  (sneaking ? ENTITY_SNEAKING : 0);
}

Entity *player_standing_body(const World *world, int seat)
{
    Entity *body = entity_find(world, world->players[seat].body);
    return body != NULL && !(body->flags & ENTITY_DOWNED) ? body : NULL;
}

void player_withdraw(World *world, int seat)
{
    Entity *body = entity_find(world, world->players[seat].body);
    if (body != NULL) {
        treasure_drop(world, body);
        entity_remove(world, body);
    }
    world->players[seat].body = ENTITY_NONE;
}

void player_respawn(World *world, int seat)
{
    player_withdraw(world, seat);
    Player *player = &world->players[seat];
    *player = (Player){.pawn.flags = arming(world),
                       .last_rival = PARTY_NOBODY,
                       .ping = player->ping,
                       .objective_step = player->objective_step};
    const PlayerInfo *standing = &world->standings[seat];
    Spawn spawn = spawn_place_choose(world, standing->team);
    memcpy(spawn.keys.name, standing->name, NAME_BYTES);
    Entity *body = entity_spawn(world, &spawn);
    if (body == NULL) {
        return;
    }
    player->body = body->id;
    player->protection_ticks = ticks_from_seconds(world->tuning.round_protection);
    pawn_place(&player->pawn, body->position);
    body->position = pawn_position(&player->pawn);
    body->maker = (Party){body->id, KIND_PLAYER, seat};
    body->team = standing->team;
    player_show_state(player, body, false);

    Event event = event_at(EVENT_SPAWN, body->position);
    event.subject = body->maker;
    world_emit(world, event);
}

void players_follow_phase(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        Pawn *pawn = &world->players[seat].pawn;
        pawn->flags = (pawn->flags & ~PAWN_UNARMED) | arming(world);
    }
}

void player_note_blow(World *world, const Entity *body, const DamageInfo *blow)
{
    Player *player = player_of(world, body);
    player->unhurt_ticks = 0;
    if (blow->attacker.seat != SEAT_NONE && blow->attacker.seat != body->maker.seat) {
        player->last_rival = blow->attacker;
        player->last_rival_weapon = blow->weapon;
        player->credit_ticks = ticks_from_seconds(world->tuning.deathmatch_credit) + 1;
    }
}

void player_push(World *world, const Entity *body, Vec2 velocity)
{
    Pawn *pawn = &player_of(world, body)->pawn;
    pawn->push_x_mm = mm_from_m(velocity.x * TICK_S);
    pawn->push_y_mm = mm_from_m(velocity.y * TICK_S);
}

void player_revive(World *world, Entity *body, const Entity *helper)
{
    Player *player = player_of(world, body);
    player->pawn.flags &= ~PAWN_DOWNED;
    player->respawn_ticks = 0;
    player->revival_ticks = 0;
    player->protection_ticks = ticks_from_seconds(world->tuning.round_protection);
    body->health = (body->full_health + 1) / 2;
    player_show_state(player, body, false);

    Event event = event_at(EVENT_REVIVE, body->position);
    event.actor = helper->maker;
    event.subject = body->maker;
    world_emit(world, event);
}

static void die(World *world, Entity *body, const DamageInfo *blow)
{
    Player *player = player_of(world, body);
    DamageInfo credited = *blow;
    if (player->credit_ticks > 0) {
        credited.attacker = player->last_rival;
        credited.weapon = player->last_rival_weapon;
    }
    combat_report_death(world, &credited, body);
    const Tuning *tuning = &world->tuning;
    if (world->mode->revives) {
        player->respawn_ticks = ticks_from_seconds(tuning->heist_respawn);
        player->pawn.flags |= PAWN_DOWNED;
        body->action_ticks = 0;
        treasure_drop(world, body);
        player_show_state(player, body, false);
    } else {
        player->respawn_ticks = ticks_from_seconds(tuning->deathmatch_respawn);
        player_withdraw(world, body->maker.seat);
    }
}

void player_forfeit(World *world, int seat)
{
    Entity *body = player_standing_body(world, seat);
    if (body == NULL || world->round.phase != PHASE_PLAY) {
        return;
    }
    if (world->players[seat].credit_ticks > 0) {
        die(world, body, &(DamageInfo){.attacker = PARTY_NOBODY, .weapon = WEAPON_NONE});
    } else if (body->health < body->full_health) {
        world->players[seat].respawn_ticks = ticks_from_seconds(world->tuning.deathmatch_respawn);
    }
}

const KindRules kind_player = {
    .die = die,
};
