#include "shared/sim/core/projectile.h"

#include "shared/game/weapon_geometry.h"
#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"

/* The wire carries 16 bits of the launch tick and rounds the velocity, so a launch state is
 * renewed long before either could matter. */
enum { LAUNCH_AGE_MAX_TICKS = 10 * TICK_HZ };

static void record_launch(const World *world, Entity *projectile)
{
    Projectile *state = &projectile->projectile;
    state->launch_position = state->flight.position;
    state->launch_velocity = state->flight.velocity;
    state->launch_tick = world->tick;
    const bool falls = !(projectile->marks & MARK_WEIGHTLESS) && !state->flight.resting;
    projectile->flags =
        (projectile->flags & ~(unsigned)ENTITY_FALLING) | (falls ? ENTITY_FALLING : 0);
}

void projectile_start(World *world, Entity *projectile, const SpawnKeys *keys, float bounce)
{
    const Vec3 thrown = vec3_from_angles(spawn_keys_get(keys, SPAWN_SPEED, 0),
                                         spawn_keys_get(keys, SPAWN_FACING, 0),
                                         spawn_keys_get(keys, SPAWN_ELEVATION, 0));
    projectile->projectile.flight = (Flight){
        .position = vec3_lift(projectile->position, spawn_keys_get(keys, SPAWN_Z, 0)),
        .velocity =
            vec3(spawn_keys_get(keys, SPAWN_VX, thrown.x), spawn_keys_get(keys, SPAWN_VY, thrown.y),
                 spawn_keys_get(keys, SPAWN_VZ, thrown.z)),
        .radius = kind_radius_m(projectile->kind),
        .bounce = (float)spawn_keys_get(keys, SPAWN_BOUNCE, bounce),
    };
    if (spawn_keys_has(keys, SPAWN_FUSE)) {
        projectile->timer_ticks = ticks_from_seconds((float)spawn_keys_get(keys, SPAWN_FUSE, 0));
    }
    if (spawn_keys_get(keys, SPAWN_WEIGHTLESS, 0) != 0) {
        projectile->marks |= MARK_WEIGHTLESS;
    }
    record_launch(world, projectile);
    /* It may yet move on this same tick. */
    projectile->marks |= MARK_RELAUNCH;
}

Entity *projectile_launch(World *world, EntityKind kind, const Entity *maker, WeaponId weapon,
                          Flight flight)
{
    if (kind_is_creature(maker->kind) && !entity_is_admitted(world, IMPORTANCE_LOW)) {
        return NULL;
    }
    const Spawn spawn = {.kind = kind, .position = vec3_flat(flight.position)};
    Entity *projectile = entity_spawn(world, &spawn);
    if (projectile != NULL) {
        projectile->maker = entity_party(maker);
        projectile->team = maker->team;
        projectile->weapon = weapon;
        projectile->projectile.flight = flight;
        record_launch(world, projectile);
    }
    return projectile;
}

FlightForces projectile_forces(const World *world, const Entity *projectile)
{
    FlightForces forces = {.attractors = world->attractors,
                           .attractor_count = world->attractor_count};
    if (!(projectile->marks & MARK_WEIGHTLESS)) {
        forces.gravity = world->tuning.world_gravity;
        forces.wind = world->round.wind;
        /* A map's attractors hold only its weightless moons, so that throws stay true. */
        forces.attractor_count = world->universal_attractor_count;
    }
    return forces;
}

FlightContact projectile_fall(World *world, Entity *projectile)
{
    Flight *flight = &projectile->projectile.flight;
    const Flight before = *flight;
    const FlightForces forces = projectile_forces(world, projectile);
    const FlightContact contact = flight_step(flight, world->terrain, forces, 1.0 / TICK_HZ);
    const bool rolls = flight->position.z == before.position.z && forces.gravity > 0;
    const bool lies_still = before.resting && flight->resting;
    if (!lies_still && (contact.hit || rolls || flight->resting || forces.attractor_count > 0)) {
        projectile->marks |= MARK_RELAUNCH;
    }
    projectile_settle(world, projectile);
    if (projectile_bounced_audibly(contact)) {
        world_emit_by(world, EVENT_BOUNCE, projectile, projectile->weapon, contact.speed);
    }
    return contact;
}

void projectile_settle(World *world, Entity *projectile)
{
    const Projectile *state = &projectile->projectile;
    projectile->position = vec3_flat(state->flight.position);
    projectile->velocity = vec3_flat(state->flight.velocity);
    if (projectile->marks & MARK_RELAUNCH ||
        world->tick - state->launch_tick > LAUNCH_AGE_MAX_TICKS) {
        record_launch(world, projectile);
        projectile->marks &= ~(unsigned)MARK_RELAUNCH;
    }
}

void projectile_depenetrate(World *world, Entity *projectile)
{
    Flight *flight = &projectile->projectile.flight;
    const Vec3 before = flight->position;
    flight_dig_out(flight, world->terrain);
    if (flight->position.x != before.x || flight->position.y != before.y) {
        projectile->marks |= MARK_RELAUNCH;
        projectile_settle(world, projectile);
    }
}

void projectiles_relaunch(World *world)
{
    FOR_EACH_WITH (TRAIT_FLIES, entity, world) {
        record_launch(world, entity);
        entity->marks |= MARK_RELAUNCH;
    }
}

void projectiles_set_wind(World *world, Vec2 wind)
{
    world->round.wind = wind;
    projectiles_relaunch(world);
}

Entity *projectile_throw(World *world, const Entity *thrower, WeaponId weapon, Input input)
{
    world_emit_by(world, EVENT_THROW, thrower, weapon, thrower->facing_deg);
    return projectile_launch(world, weapon_info(weapon)->projectile, thrower, weapon,
                             throw_flight(weapon, thrower->position, input, &world->tuning));
}

static void gather_attractors(World *world, bool universal)
{
    FOR_EACH_WITH (TRAIT_ATTRACTS, entity, world) {
        if (((entity->marks & (MARK_BY_HAND | MARK_PULLS_ALL)) != 0) == universal) {
            world->attractors[world->attractor_count++] =
                (Attractor){entity->position, entity->strength};
        }
    }
}

void projectiles_gather_attractors(World *world)
{
    if (world->attractors_changed) {
        world->attractors_changed = false;
        world->attractor_count = 0;
        gather_attractors(world, true);
        world->universal_attractor_count = world->attractor_count;
        gather_attractors(world, false);
    }
}
