#include "shared/sim/core/missile.h"

/* The wire carries 16 bits of the launch tick and rounds the velocity, so a launch state is
 * renewed long before either could matter. */
enum { LAUNCH_AGE_MAX_TICKS = 10 * TICK_HZ };

static void record_launch(const World *world, Entity *missile)
{
    Missile *state = &missile->missile;
    state->launch_position = state->flight.position;
    state->launch_velocity = state->flight.velocity;
    state->launch_tick = world->tick;
    const bool falls = !(missile->marks & MARK_WEIGHTLESS) && !state->flight.resting;
    missile->flags = (missile->flags & ~(unsigned)ENTITY_FALLING) | (falls ? ENTITY_FALLING : 0);
}

void missile_start(World *world, Entity *missile, const SpawnKeys *keys, float bounce)
{
    const Vec3 thrown = vec3_from_angles(spawn_keys_get(keys, SPAWN_SPEED, 0),
                                         spawn_keys_get(keys, SPAWN_FACING, 0),
                                         spawn_keys_get(keys, SPAWN_ELEVATION, 0));
    missile->missile.flight = (Flight){
        .position = vec3_lift(missile->position, spawn_keys_get(keys, SPAWN_Z, 0)),
        .velocity =
            vec3(spawn_keys_get(keys, SPAWN_VX, thrown.x), spawn_keys_get(keys, SPAWN_VY, thrown.y),
                 spawn_keys_get(keys, SPAWN_VZ, thrown.z)),
        .radius = kind_radius_m(missile->kind),
        .bounce = (float)spawn_keys_get(keys, SPAWN_BOUNCE, bounce),
    };
    if (spawn_keys_has(keys, SPAWN_FUSE)) {
        missile->timer_ticks = ticks_from_seconds((float)spawn_keys_get(keys, SPAWN_FUSE, 0));
    }
    if (spawn_keys_get(keys, SPAWN_WEIGHTLESS, 0) != 0) {
        missile->marks |= MARK_WEIGHTLESS;
    }
    record_launch(world, missile);
    /* It may yet move on this same tick. */
    missile->marks |= MARK_RELAUNCH;
}

Entity *missile_launch(World *world, EntityKind kind, const Entity *maker, WeaponId weapon,
                       Flight flight)
{
    if (kind_is_creature(maker->kind) && !entity_is_admitted(world, IMPORTANCE_LOW)) {
        return NULL;
    }
    const Spawn spawn = {.kind = kind, .position = vec3_flat(flight.position)};
    Entity *missile = entity_spawn(world, &spawn);
    if (missile != NULL) {
        missile->maker = entity_party(maker);
        missile->team = maker->team;
        missile->weapon = weapon;
        missile->missile.flight = flight;
        record_launch(world, missile);
    }
    return missile;
}

FlightForces missile_forces(const World *world, const Entity *missile)
{
    FlightForces forces = {.attractors = world->attractors,
                           .attractor_count = world->attractor_count};
    if (!(missile->marks & MARK_WEIGHTLESS)) {
        forces.gravity = world->tuning.world_gravity;
        forces.wind = world->round.wind;
        /* A map's attractors hold only its weightless moons, so that throws stay true. */
        forces.attractor_count = world->universal_attractor_count;
    }
    return forces;
}

FlightContact missile_fall(World *world, Entity *missile)
{
    Flight *flight = &missile->missile.flight;
    const Flight before = *flight;
    const FlightForces forces = missile_forces(world, missile);
    const FlightContact contact = flight_step(flight, world->terrain, forces, 1.0 / TICK_HZ);
    const bool rolls = flight->position.z == before.position.z && forces.gravity > 0;
    const bool lies_still = before.resting && flight->resting;
    if (!lies_still && (contact.hit || rolls || flight->resting || forces.attractor_count > 0)) {
        missile->marks |= MARK_RELAUNCH;
    }
    missile_settle(world, missile);
    if (missile_bounced_audibly(contact)) {
        world_emit_by(world, EVENT_BOUNCE, missile, missile->weapon, contact.speed);
    }
    return contact;
}

void missile_settle(World *world, Entity *missile)
{
    const Missile *state = &missile->missile;
    missile->position = vec3_flat(state->flight.position);
    missile->velocity = vec3_flat(state->flight.velocity);
    if (missile->marks & MARK_RELAUNCH || world->tick - state->launch_tick > LAUNCH_AGE_MAX_TICKS) {
        record_launch(world, missile);
        missile->marks &= ~(unsigned)MARK_RELAUNCH;
    }
}

void missile_unbury(World *world, Entity *missile)
{
    Flight *flight = &missile->missile.flight;
    const Vec3 before = flight->position;
    flight_dig_out(flight, world->terrain);
    if (flight->position.x != before.x || flight->position.y != before.y) {
        missile->marks |= MARK_RELAUNCH;
        missile_settle(world, missile);
    }
}

void missiles_relaunch(World *world)
{
    FOR_EACH_WITH (TRAIT_FLIES, entity, world) {
        record_launch(world, entity);
        entity->marks |= MARK_RELAUNCH;
    }
}
