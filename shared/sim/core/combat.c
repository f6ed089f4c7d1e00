#include "shared/sim/core/combat.h"

#include "shared/base/require.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/map_spawner.h"

DamageInfo combat_damage_from(const Entity *source, WeaponId weapon, float damage)
{
    return (DamageInfo){
        .attacker = kind_has(source->kind, TRAIT_WALKS) ? entity_party(source) : source->maker,
        .team = source->team,
        .weapon = weapon,
        .from = source->position,
        .damage = (int)roundf(damage),
    };
}

bool combat_can_hurt(const World *world, const DamageInfo *blow, const Entity *victim)
{
    if (victim->health <= 0 || (kind_info(victim->kind)->only_blasts_hurt && !blow->is_blast)) {
        return false;
    }
    if (victim->kind != KIND_PLAYER) {
        return !(kind_is_creature(victim->kind) &&
                 (world->in_lobby || kind_is_creature(blow->attacker.kind)));
    }
    if (victim->flags & ENTITY_WARDEN) {
        return false;
    }
    const bool teammate =
        team_is_shared(blow->team, victim->team) && blow->attacker.seat != victim->maker.seat;
    return !teammate && world->round.phase == PHASE_PLAY && !(victim->flags & ENTITY_PROTECTED);
}

static Event damage_event(EventKind kind, const DamageInfo *blow, const Entity *victim,
                          float amount)
{
    Event event = event_at(kind, victim->position);
    event.actor = blow->attacker;
    event.subject = entity_party(victim);
    event.weapon = blow->weapon;
    event.amount = amount;
    return event;
}

void combat_report_death(World *world, const DamageInfo *blow, const Entity *victim)
{
    world_emit(world, damage_event(EVENT_DEATH, blow, victim, blow->backstab));
}

void combat_report_break(World *world, const DamageInfo *blow, const Entity *thing)
{
    world_emit(world, damage_event(EVENT_BREAK, blow, thing, 0));
}

void combat_shatter(World *world, Entity *thing, const DamageInfo *blow)
{
    combat_report_break(world, blow, thing);
    entity_remove(world, thing);
}

static int damage_to(const DamageInfo *blow, const Entity *victim)
{
    if (blow->backstab) {
        return victim->health;
    }
    const bool spared = blow->sparing && victim->health == victim->full_health;
    return min_int(blow->damage, spared ? max_int(victim->health - 1, 1) : victim->health);
}

static void remember_attacker(World *world, const Entity *body, const DamageInfo *blow)
{
    Player *player = &world->players[body->maker.seat];
    player->unhurt_ticks = 0;
    if (blow->attacker.seat != SEAT_NONE && blow->attacker.seat != body->maker.seat) {
        player->last_rival = blow->attacker;
        player->last_rival_weapon = blow->weapon;
        player->credit_ticks = ticks_from_seconds(world->tuning.deathmatch_credit) + 1;
    }
}

void combat_strike(World *world, const DamageInfo *blow, Entity *victim)
{
    if (!combat_can_hurt(world, blow, victim)) {
        return;
    }
    DamageInfo scaled = *blow;
    if (kind_is_creature(blow->attacker.kind)) {
        scaled.damage = (int)roundf((float)blow->damage * world->tuning.world_difficulty);
    }
    const int damage = damage_to(&scaled, victim);
    victim->health -= damage;
    world_emit(world, damage_event(EVENT_HIT, blow, victim, (float)damage));
    if (victim->kind == KIND_PLAYER) {
        remember_attacker(world, victim, blow);
    } else if (kind_is_creature(victim->kind)) {
        victim->mind.stimuli.hurt = true;
        victim->mind.stimuli.hurt_from = blow->from;
    }
    if (victim->health > 0) {
        return;
    }
    if (world->kind_rules[victim->kind]->die != NULL) {
        const unsigned queries = bodies_query_count(world);
        world->kind_rules[victim->kind]->die(world, victim, blow);
        REQUIRE(bodies_query_count(world) == queries);
    } else {
        combat_report_death(world, blow, victim);
        map_spawner_retire(world, victim);
    }
}
