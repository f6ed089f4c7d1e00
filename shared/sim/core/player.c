#include "shared/sim/core/player.h"

#include <string.h>

#include "shared/game/use.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/core/spawn_point.h"

enum { FOOTSTEP_TICKS = 20, UNHURT_TICKS_MAX = 1 << 30 };

static Player *player_of(const World *world, const Entity *body)
{
    return &world->players[body->maker.seat];
}

static int32_t arming(const World *world)
{
    const bool plays = world->round.phase == PHASE_PLAY && !world->mode->in_volleys;
    return plays || world->in_lobby ? 0 : PAWN_UNARMED;
}

static void show_state(const Player *player, Entity *body, bool sneaking)
{
    body->flags = (body->flags & (ENTITY_WARDEN | ENTITY_READY)) |
                  (player->pawn.flags & PAWN_DOWNED ? ENTITY_DOWNED : 0) |
                  (player->pawn.flags & PAWN_CARRYING ? ENTITY_CARRYING : 0) |
                  (player->protection_ticks > 0 ? ENTITY_PROTECTED : 0) |
                  (sneaking ? ENTITY_SNEAKING : 0);
}

Entity *player_standing_body(const World *world, int seat)
{
    Entity *body = entity_find(world, world->players[seat].body);
    return body != NULL && !(body->flags & ENTITY_DOWNED) ? body : NULL;
}

static void drop_load(World *world, Entity *body)
{
    for (EntityKind kind = KIND_NONE; kind < KIND_COUNT; kind++) {
        if (world->kind_rules[kind]->drop != NULL) {
            world->kind_rules[kind]->drop(world, body);
        }
    }
}

void player_withdraw(World *world, int seat)
{
    Entity *body = entity_find(world, world->players[seat].body);
    if (body != NULL) {
        drop_load(world, body);
        entity_remove(world, body);
    }
    world->players[seat].body = ENTITY_NONE;
}

static void respawn(World *world, int seat, const Vec2 *place)
{
    player_withdraw(world, seat);
    Player *player = &world->players[seat];
    *player = (Player){.pawn.flags = arming(world),
                       .last_rival = PARTY_NOBODY,
                       .ping = player->ping,
                       .objective_step = player->objective_step,
                       .checkpoint = player->checkpoint,
                       .setbacks = player->setbacks,
                       .crew_waits = player->crew_waits,
                       .gunner = player->gunner};
    const PlayerInfo *standing = &world->player_infos[seat];
    Spawn spawn = spawn_point_choose(world, standing->team);
    if (player->checkpoint > 0) {
        spawn.position = world->map->objects[player->checkpoint - 1].position;
    }
    spawn.position = place != NULL ? *place : spawn.position;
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
    show_state(player, body, false);

    Event event = event_at(EVENT_SPAWN, body->position);
    event.subject = body->maker;
    world_emit(world, event);
}

void player_respawn(World *world, int seat)
{
    respawn(world, seat, NULL);
}

void player_respawn_at(World *world, int seat, Vec2 place)
{
    respawn(world, seat, &place);
}

void player_lay_low(World *world, int seat)
{
    Player *player = &world->players[seat];
    Entity *body = entity_find(world, player->body);
    player->pawn.flags |= PAWN_DOWNED;
    player->protection_ticks = 0;
    body->health = 0;
    body->action_ticks = 0;
    drop_load(world, body);
    show_state(player, body, false);
}

void players_follow_phase(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        Pawn *pawn = &world->players[seat].pawn;
        pawn->flags = (pawn->flags & ~PAWN_UNARMED) | arming(world);
    }
}

void player_revive(World *world, Entity *body, const Entity *helper)
{
    Player *player = player_of(world, body);
    player->pawn.flags &= ~PAWN_DOWNED;
    player->respawn_ticks = 0;
    player->revival_ticks = 0;
    player->protection_ticks = ticks_from_seconds(world->tuning.round_protection);
    body->health = (body->full_health + 1) / 2;
    show_state(player, body, false);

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
        player_lay_low(world, body->maker.seat);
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

static void make_footsteps(World *world, Player *player, const Entity *body, Vec2 gait)
{
    const bool runs = vec2_length(gait) > world->tuning.player_sneak_speed * 1.01F;
    player->footstep_ticks -= player->footstep_ticks > 0;
    if (runs && player->footstep_ticks == 0) {
        player->footstep_ticks = FOOTSTEP_TICKS;
        senses_noise(world, body, world->tuning.player_step_noise, WEAPON_NONE);
    }
}

static void heal(const Tuning *tuning, Player *player, Entity *body)
{
    player->unhurt_ticks += player->unhurt_ticks < UNHURT_TICKS_MAX;
    const int healing_ticks = player->unhurt_ticks - ticks_from_seconds(tuning->player_heal_delay);
    if (healing_ticks > 0 && body->health > 0 && body->health < body->full_health) {
        const float per_tick = tuning->player_heal_rate * TICK_S;
        body->health += floor_to_int((float)healing_ticks * per_tick) >
                        floor_to_int((float)(healing_ticks - 1) * per_tick);
    }
}

static void use_nearest(World *world, Entity *body, bool fresh)
{
    Entity *nearest = NULL;
    float nearest_m = INFINITY;
    FOR_EACH_WITH (TRAIT_USABLE, thing, world) {
        if (vec2_within(body->position, thing->position, TERRAIN_THING_SIZE_MAX_M)) {
            const EntityView seen = entity_view_of(world, thing);
            const float distance_m = use_distance_m(&seen, body->position, body->facing_deg);
            nearest = distance_m < nearest_m ? thing : nearest;
            nearest_m = minf(distance_m, nearest_m);
        }
    }
    if (nearest != NULL) {
        world->kind_rules[nearest->kind]->use(world, nearest, body, fresh);
    }
}

static void act(World *world, Player *player, Entity *body, Input input)
{
    if (world->mode_rules->intercept != NULL) {
        input = world->mode_rules->intercept(world, body, input);
    }
    const unsigned used = pawn_step(&player->pawn, input, &world->tuning, world->terrain);
    body->position = pawn_position(&player->pawn);
    if (!(player->pawn.flags & PAWN_DOWNED)) {
        body->facing_deg = input_aim_deg(input);
    }
    player->protection_ticks = used != 0 ? 0 : max_int(player->protection_ticks - 1, 0);
    player->credit_ticks -= player->credit_ticks > 0;
    show_state(player, body, input.buttons & BUTTON_SNEAK);
    heal(&world->tuning, player, body);
    make_footsteps(world, player, body, pawn_gait(&player->pawn, input, &world->tuning));
    if (player->pawn.flags & PAWN_USING) {
        use_nearest(world, body, (used & BUTTON_USE) != 0);
    }
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const WeaponRules *rules = world->weapon_rules[weapon];
        if (used & BUTTON_WEAPON(weapon)) {
            rules->use(world, body, input);
        }
        if (rules->step != NULL) {
            rules->step(world, body);
        }
    }
}

void players_take_turns(World *world, const Input *inputs)
{
    /* The first to act changes every tick, so that no seat wins all the ties. */
    for (int turn = 0; turn < world->seats_used; turn++) {
        const int seat = (int)((world->tick + (Tick)turn) % (Tick)world->seats_used);
        Player *player = &world->players[seat];
        if (!world->player_infos[seat].taken || world->player_infos[seat].away) {
            player->respawn_ticks -= player->respawn_ticks > 0;
            continue;
        }
        if (player_standing_body(world, seat) == NULL && --player->respawn_ticks <= 0) {
            player_respawn(world, seat);
            continue;
        }
        Entity *body = entity_find(world, player->body);
        if (body != NULL) {
            act(world, player, body, inputs[seat]);
        }
    }
}
