#include "shared/sim/objects/blast.h"

#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/senses.h"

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
        DamageInfo blow = combat_damage_from(source, source->weapon,
                                             lerpf(blast.centre_damage, blast.edge_damage, reach));
        blow.sparing = blast.sparing;
        if (victim->kind == KIND_PLAYER && combat_can_hurt(world, &blow, victim)) {
            const float speed = world->tuning.grenade_push * (1 - reach / 2);
            knock_back(world, victim, vec2_scale(vec2_direction(centre, victim->position), speed));
        }
        combat_strike(world, &blow, victim);
    }
}
