#include "shared/sim/objects/blast.h"

#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/senses.h"

#define FLASH_REACH 2.0F /* In radii of the blast. */

static bool rises_above(const World *world, TerrainHit hit, float height_m, EntityId victim)
{
    const Entity *thing = hit.is_obstacle ? entity_find(world, hit.tag) : NULL;
    const bool is_wall = !hit.is_obstacle || (thing != NULL && kind_info(thing->kind)->is_wall);
    return hit.hit && !(hit.is_obstacle && hit.tag == victim) &&
           (is_wall ? WALL_HEIGHT_M : CRATE_HEIGHT_M) > height_m + 0.01F;
}

/* From both ends, so that a blast on top of a crate is still stopped by a wall beyond it. */
static bool is_shielded(const World *world, Vec2 centre, float height_m, const Entity *victim)
{
    const Vec2 end = victim->position;
    const TerrainHit out = terrain_ray(world->terrain, centre, end, RAY_SIGHT);
    const TerrainHit back = terrain_ray(world->terrain, end, centre, RAY_SIGHT);
    return rises_above(world, out, height_m, victim->id) ||
           rises_above(world, back, height_m, victim->id);
}

static void knock_back(World *world, const Entity *body, Vec2 velocity)
{
    Pawn *pawn = &world->players[body->maker.seat].pawn;
    pawn->push_x_mm = mm_from_m(velocity.x * TICK_S);
    pawn->push_y_mm = mm_from_m(velocity.y * TICK_S);
}

void blast_explode(World *world, const Entity *source, Blast blast)
{
    const Vec2 centre = source->position;
    world_emit_by(world, EVENT_BLAST, source, source->weapon, blast.radius_m);
    senses_flash(world, centre, FLASH_REACH * blast.radius_m);
    senses_noise(world, source, world->tuning.grenade_noise, WEAPON_GRENADE);

    Nearby nearby;
    bodies_near(world, centre, blast.radius_m, &nearby);
    const float overhead_m = maxf(blast.height_m - BODY_HEIGHT_M, 0);
    /* Cover comes second, so that what it breaks has still shielded those behind it. */
    for (int i = 0; i < 2 * nearby.count; i++) {
        Entity *victim = nearby.bodies[i % nearby.count];
        if (victim->id == ENTITY_NONE ||
            kind_has(victim->kind, TRAIT_CHANGES) != (i >= nearby.count)) {
            continue;
        }
        const float apart_m = vec2_distance(centre, victim->position);
        const float reach = vec2_length(vec2(apart_m, overhead_m)) / blast.radius_m;
        if (reach > 1 || is_shielded(world, centre, blast.height_m, victim)) {
            continue;
        }
        DamageInfo blow = combat_damage_from(source, source->weapon,
                                             lerpf(blast.centre_damage, blast.edge_damage, reach));
        blow.sparing = blast.sparing && !kind_has(victim->kind, TRAIT_CHANGES | TRAIT_SHINES);
        blow.is_blast = true;
        if (victim->kind == KIND_PLAYER && combat_can_hurt(world, &blow, victim)) {
            const float speed = world->tuning.grenade_push * (1 - reach / 2);
            knock_back(world, victim, vec2_scale(vec2_direction(centre, victim->position), speed));
        }
        combat_strike(world, &blow, victim);
    }
}
