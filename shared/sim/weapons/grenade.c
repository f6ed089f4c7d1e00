/* Lobbed over walls. Its fuse starts at its first contact, and a ring warns of where it ends. */
#include "shared/sim/core/projectile.h"
#include "shared/sim/objects/blast.h"

enum {
    FORECAST_TICKS_MAX = 10 * TICK_HZ,
    /* With no gravity, a thrown one might never touch anything. */
    THROWN_AGE_MAX_TICKS = 60 * TICK_HZ,
};

static bool touched(FlightContact contact, const Flight *flight)
{
    return contact.hit || flight->resting;
}

/* The tick of the contact counts too, so the fuse is one longer than the wait after it. */
static int fuse_ticks(const World *world)
{
    return ticks_from_seconds(world->tuning.grenade_fuse) + 1;
}

/* Flies a copy to the end of its fuse. */
static Vec2 forecast(const World *world, const Entity *grenade)
{
    Flight flight = grenade->projectile.flight;
    const FlightForces forces = projectile_forces(world, grenade);
    int fuse = grenade->timer_ticks;
    for (int tick = 0; tick < FORECAST_TICKS_MAX && fuse != 0; tick++) {
        const FlightContact contact = flight_step(&flight, world->terrain, forces, 1.0 / TICK_HZ);
        if (fuse == TIMER_OFF && touched(contact, &flight)) {
            fuse = fuse_ticks(world);
        }
        fuse -= fuse > 0;
    }
    return vec3_flat(flight.position);
}

static void mark_landing(World *world, Entity *grenade)
{
    const Vec2 place = forecast(world, grenade);
    Entity *ring = entity_find(world, grenade->projectile.landing);
    if (ring == NULL) {
        ring = entity_spawn(world, &(Spawn){.kind = KIND_LANDING, .position = place});
    }
    if (ring != NULL) {
        grenade->projectile.landing = ring->id;
        ring->position = place;
        ring->size = vec2(2 * world->tuning.grenade_radius, 2 * world->tuning.grenade_radius);
        ring->maker = grenade->maker;
        ring->team = grenade->team;
    }
}

static void start(World *world, Entity *grenade, const SpawnKeys *keys)
{
    grenade->weapon = WEAPON_GRENADE;
    projectile_start(world, grenade, keys, world->tuning.grenade_bounce);
}

static void step(World *world, Entity *grenade)
{
    const Tuning *tuning = &world->tuning;
    /* At the throw, when the wind or gravity changes, and before a long flight outruns it. */
    const int age_ticks = ++grenade->projectile.age_ticks;
    if ((grenade->marks & MARK_RELAUNCH) || age_ticks % (FORECAST_TICKS_MAX / 2) == 0) {
        mark_landing(world, grenade);
    }
    const FlightContact contact = projectile_fall(world, grenade);
    const bool overdue = !(grenade->marks & MARK_BY_HAND) && age_ticks >= THROWN_AGE_MAX_TICKS;
    if (grenade->timer_ticks == TIMER_OFF &&
        (overdue || touched(contact, &grenade->projectile.flight))) {
        grenade->timer_ticks = fuse_ticks(world);
    }
    if (entity_timer_expires(grenade)) {
        const Blast blast = {.radius_m = tuning->grenade_radius,
                             .centre_damage = tuning->grenade_damage,
                             .edge_damage = tuning->grenade_edge_damage,
                             .height_m = (float)grenade->projectile.flight.position.z,
                             .sparing = true};
        blast_explode(world, grenade, blast);
        entity_remove(world, grenade);
    }
}

static void stop(World *world, Entity *grenade)
{
    Entity *ring = entity_find(world, grenade->projectile.landing);
    if (ring != NULL) {
        entity_remove(world, ring);
    }
}

static void use(World *world, Entity *user, Input input)
{
    projectile_throw(world, user, WEAPON_GRENADE, input);
}

const KindRules kind_grenade = {
    .start = start,
    .step = step,
    .stop = stop,
};

const KindRules kind_landing = {0};

const WeaponRules weapon_grenade = {.use = use};
