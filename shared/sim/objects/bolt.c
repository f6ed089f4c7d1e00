#include "shared/sim/objects/bolt.h"

#include "shared/game/weapon_geometry.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/projectile.h"
#include "shared/sim/core/senses.h"

/* A creature's bolt flies this many times as far as it sees. */
#define CREATURE_REACH_RATIO 1.5F
/* A victim can tell which way a bolt came from, but not from how far. */
#define FELT_ORIGIN_M 5.0F
#define CLEAR_OF_WALL_M 0.02F

void bolt_fire(World *world, const Entity *shooter, Shot shot)
{
    /* A muzzle can poke into a wall, but the bolt must start on the shooter's side of it. */
    const TerrainHit blocked =
        terrain_ray(world->terrain, shooter->position, shot.muzzle, RAY_BOLT);
    const Vec2 start = blocked.hit ? shooter->position : shot.muzzle;
    const Flight flight = {
        .position = vec3_lift(start, BOLT_HEIGHT_M),
        .velocity = vec3_lift(vec2_from_angle(shot.speed, shooter->facing_deg), 0),
    };
    Entity *bolt = projectile_launch(world, KIND_BOLT, shooter, shot.weapon, flight);
    if (bolt != NULL) {
        bolt->facing_deg = shooter->facing_deg;
        if (kind_is_creature(shooter->kind)) {
            bolt->flags |= ENTITY_HOSTILE;
        } else if (weapon_info(shot.weapon)->style != STYLE_GUN) {
            bolt->flags |= ENTITY_UNPREDICTED;
        }
        bolt->timer_ticks = ticks_from_seconds(shot.reach_m / shot.speed);
        bolt->projectile.damage = (int)roundf(shot.damage);
        bolt->projectile.rewind_ticks = shot.rewind_ticks;
    }
}

void bolt_fire_ahead(World *world, const Entity *creature, float speed, float damage)
{
    const Vec2 ahead = vec2(kind_radius_m(creature->kind), 0);
    const Shot shot = {.muzzle = vec2_mount(creature->position, creature->facing_deg, ahead),
                       .speed = speed,
                       .reach_m = creature->range_m * CREATURE_REACH_RATIO,
                       .damage = damage,
                       .weapon = WEAPON_NONE};
    bolt_fire(world, creature, shot);
    senses_flash(world, creature->position, MUZZLE_FLASH_M);
    world_emit_by(world, EVENT_SHOT, creature, WEAPON_NONE, creature->facing_deg);
}

/* The first body on the way to `to` that the blow can hurt. It passes through all others. */
static Entity *first_victim(const World *world, const Entity *bolt, const DamageInfo *blow, Vec2 to)
{
    const Circle point = {bolt->position, 0};
    const Circle way = {vec2_lerp(bolt->position, to, 0.5F), vec2_distance(bolt->position, to) / 2};
    Nearby nearby;
    bodies_near_then(world, way, bolt->projectile.rewind_ticks, &nearby);
    Entity *victim = NULL;
    Hit first = HIT_NONE;
    for (int i = 0; i < nearby.count; i++) {
        Entity *body = nearby.bodies[i];
        if (body->id == bolt->maker.id || !kind_has(body->kind, TRAIT_WALKS | TRAIT_SHINES) ||
            !combat_can_hurt(world, blow, body)) {
            continue;
        }
        const BodyPose pose = bodies_pose_then(world, body, bolt->projectile.rewind_ticks);
        const Hit hit = sweep_circle(point, to, (Circle){pose.position, kind_radius_m(body->kind)});
        if (hit.hit && (victim == NULL || hit_is_before(hit, first))) {
            first = hit;
            victim = body;
        }
    }
    return victim;
}

static void strike_ground(World *world, Entity *bolt, const DamageInfo *blow, TerrainHit hit,
                          Vec2 at)
{
    bolt->position = vec2_add_scaled(at, hit.normal, CLEAR_OF_WALL_M);
    Event impact = event_at(EVENT_IMPACT, bolt->position);
    /* With the seat, the shooter can tell that they have already shown it. */
    impact.actor = (Party){bolt->id, KIND_BOLT, bolt->maker.seat};
    impact.weapon = bolt->weapon;
    impact.amount = vec2_angle(hit.normal);
    world_emit(world, impact);
    Entity *obstacle = hit.is_obstacle ? entity_find(world, hit.tag) : NULL;
    if (obstacle != NULL) {
        combat_strike(world, blow, obstacle);
    }
}

/* Above the walls, only the map's edge stops it. */
static TerrainHit meet_ground(const World *world, const Entity *bolt, Vec3 next)
{
    const Vec2 to = vec3_flat(next);
    if (next.z > WALL_HEIGHT_M &&
        tile_grid_contains(&world->map->tiles, floor_to_int(to.x), floor_to_int(to.y))) {
        return (TerrainHit){.fraction = 1};
    }
    return terrain_ray(world->terrain, bolt->position, to, RAY_BOLT);
}

static void step(World *world, Entity *bolt)
{
    Flight *flight = &bolt->projectile.flight;
    const Vec3 next = vec3_add_scaled(flight->position, flight->velocity, 1.0 / TICK_HZ);
    const TerrainHit ground = meet_ground(world, bolt, next);
    const Vec2 end = vec2_lerp(bolt->position, vec3_flat(next), ground.fraction);

    DamageInfo blow = combat_damage_from(bolt, bolt->weapon, (float)bolt->projectile.damage);
    const Vec2 origin = vec3_flat(bolt->projectile.launch_position);
    blow.from = vec2_add(end, vec2_limit(vec2_sub(origin, end), FELT_ORIGIN_M));
    Entity *victim = next.z <= BODY_HEIGHT_M ? first_victim(world, bolt, &blow, end) : NULL;
    if (victim != NULL) {
        combat_strike(world, &blow, victim);
    } else if (ground.hit) {
        strike_ground(world, bolt, &blow, ground, end);
    } else if (next.z >= 0 && !entity_timer_expires(bolt)) {
        flight->position = next;
        projectile_settle(world, bolt);
        return;
    }
    entity_remove(world, bolt);
}

static void start(World *world, Entity *bolt, const SpawnKeys *keys)
{
    bolt->marks |= MARK_WEIGHTLESS;
    bolt->weapon = WEAPON_BLASTER;
    projectile_start(world, bolt, keys, 0);
    bolt->projectile.damage = (int)roundf(world->tuning.blaster_damage);
}

const KindRules kind_bolt = {
    .start = start,
    .step = step,
};
