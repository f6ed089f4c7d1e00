#include "shared/sim/core/combat.h"

#include "shared/base/require.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/furnish.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/senses.h"

DamageInfo combat_blow(const Entity *source, WeaponId weapon, float damage)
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
    if (victim->health <= 0) {
        return false;
    }
    if (victim->kind != KIND_PLAYER) {
        return !(kind_is_creature(victim->kind) && kind_is_creature(blow->attacker.kind));
    }
    const bool teammate =
        team_is_shared(blow->team, victim->team) && blow->attacker.seat != victim->maker.seat;
    return !teammate && world->round.phase == PHASE_PLAY && !(victim->flags & ENTITY_PROTECTED);
}

static Event blow_event(EventKind kind, const DamageInfo *blow, const Entity *victim, float amount)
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
    world_emit(world, blow_event(EVENT_DEATH, blow, victim, blow->backstab));
}

static int damage_to(const DamageInfo *blow, const Entity *victim)
{
    if (blow->backstab) {
        return victim->health;
    }
    const bool spared = blow->sparing && victim->health == victim->full_health;
    return min_int(blow->damage, spared ? max_int(victim->health - 1, 1) : victim->health);
}

void combat_strike(World *world, const DamageInfo *blow, Entity *victim)
{
    if (!combat_can_hurt(world, blow, victim)) {
        return;
    }
    const int damage = damage_to(blow, victim);
    victim->health -= damage;
    world_emit(world, blow_event(EVENT_HIT, blow, victim, (float)damage));
    if (victim->kind == KIND_PLAYER) {
        player_note_blow(world, victim, blow);
    } else if (kind_is_creature(victim->kind)) {
        victim->mind.stimuli.hurt = true;
        victim->mind.stimuli.hurt_from = blow->from;
    }
    if (victim->health > 0) {
        return;
    }
    if (kind_table[victim->kind]->die != NULL) {
        const unsigned queries = bodies_query_count(world);
        kind_table[victim->kind]->die(world, victim, blow);
        REQUIRE(bodies_query_count(world) == queries);
    } else {
        combat_report_death(world, blow, victim);
        furnish_retire(world, victim);
    }
}

static bool rises_above(TerrainHit hit, float height_m)
{
    const float top_m = hit.is_obstacle ? CRATE_HEIGHT_M : WALL_HEIGHT_M;
    return hit.hit && top_m > height_m + 0.01F;
}

/* From both ends, so that a blast on top of a crate is still stopped by a wall beyond it. */
static bool is_shielded(const Terrain *terrain, Vec2 centre, float height_m, Vec2 victim)
{
    return rises_above(terrain_ray(terrain, centre, victim, RAY_SIGHT), height_m) ||
           rises_above(terrain_ray(terrain, victim, centre, RAY_SIGHT), height_m);
}

void combat_blast(World *world, const Entity *source, Blast blast)
{
    const Vec2 centre = source->position;
    world_emit_by(world, EVENT_BLAST, source, source->weapon, blast.radius_m);
    senses_noise(world, source, world->tuning.grenade_noise, WEAPON_GRENADE);

    Nearby nearby;
    bodies_near(world, centre, blast.radius_m, &nearby);
    const float overhead_m = maxf(blast.height_m - BODY_HEIGHT_M, 0);
    for (int i = 0; i < nearby.count; i++) {
        Entity *victim = nearby.bodies[i];
        const float apart_m = vec2_distance(centre, victim->position);
        const float reach = vec2_length(vec2(apart_m, overhead_m)) / blast.radius_m;
        if (reach > 1 || is_shielded(world->terrain, centre, blast.height_m, victim->position)) {
            continue;
        }
        DamageInfo blow = combat_blow(source, source->weapon,
                                      lerpf(blast.centre_damage, blast.edge_damage, reach));
        blow.sparing = blast.sparing;
        if (victim->kind == KIND_PLAYER && combat_can_hurt(world, &blow, victim)) {
            const float speed = world->tuning.grenade_push * (1 - reach / 2);
            player_push(world, victim, vec2_scale(vec2_direction(centre, victim->position), speed));
        }
        combat_strike(world, &blow, victim);
    }
}
