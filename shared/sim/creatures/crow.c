/* One of a flock that potters about its post. Startled, it scatters and caws for the guards. */
#include "shared/ai/steering.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/creature.h"

enum { NEIGHBOURS_MAX = 8 };

#define FLOCK_M 4.0F
#define SPACING_M 0.9F
#define ROAM_M 2.0F
#define PANIC_S 1.2F
#define ACCELERATION_M_S2 14.0F

static int find_neighbours(const World *world, const Entity *crow, Mover *neighbours)
{
    Nearby nearby;
    bodies_near(world, crow->position, FLOCK_M, &nearby);
    int count = 0;
    for (int i = 0; i < nearby.count && count < NEIGHBOURS_MAX; i++) {
        const Entity *other = nearby.bodies[i];
        if (other != crow && other->kind == KIND_CROW) {
            neighbours[count++] = (Mover){other->position, other->velocity};
        }
    }
    return count;
}

static Vec2 flock(World *world, Entity *crow, const Mover *neighbours, int count, float speed)
{
    Mind *mind = &crow->mind;
    Vec2 sum = vec2_scale(steering_wander(&mind->wander_deg, &world->rng, 12, speed), 0.7F);
    sum = vec2_add_scaled(sum, steering_alignment(neighbours, count, speed), 0.4F);
    sum = vec2_add_scaled(sum, steering_cohesion(crow->position, neighbours, count, speed), 0.4F);
    const float astray = vec2_distance(crow->position, mind->post) / ROAM_M;
    return vec2_add_scaled(sum, steering_seek(crow->position, mind->post, speed), astray * astray);
}

static void fly(World *world, Entity *crow, CreatureStats stats, bool panicking)
{
    Mover neighbours[NEIGHBOURS_MAX];
    const int count = find_neighbours(world, crow, neighbours);
    const float speed = creature_speed(crow, stats, panicking ? PACE_RUN : PACE_WALK);
    Vec2 desired = panicking ? steering_flee(crow->position, crow->mind.awareness.focus, speed)
                             : flock(world, crow, neighbours, count, speed);
    const float spacing_m = panicking ? FLOCK_M : SPACING_M;
    const Mover self = {crow->position, crow->velocity};
    desired = vec2_add_scaled(
        desired, steering_separation(crow->position, neighbours, count, spacing_m, speed), 2);
    desired = vec2_add(desired, steering_avoid_walls(world->terrain, self, 1, speed));
    const Vec2 velocity =
        steering_accelerate(crow->velocity, vec2_limit(desired, speed), ACCELERATION_M_S2 * TICK_S);
    creature_face(crow, stats, vec2_add(crow->position, velocity));
    bodies_slide(world, crow, vec2_scale(velocity, TICK_S));
}

static void step(World *world, Entity *crow)
{
    const CreatureStats stats = kind_stats(crow->kind, &world->tuning);
    Decision decision;
    if (!creature_think(world, crow, stats, &decision)) {
        return;
    }
    Mind *mind = &crow->mind;
    const bool panicking =
        awareness_is_alert(mind->awareness.state) && mind->awareness.quiet_s < PANIC_S;
    const bool strayed = !vec2_within(crow->position, mind->post, 2 * ROAM_M);
    if (mind->hunted != ENTITY_NONE && decision.intent == INTENT_PURSUE) {
        creature_follow_intent(world, crow, stats, decision.intent);
    } else if (strayed && !awareness_is_alert(mind->awareness.state)) {
        creature_go(world, crow, stats, (Destination){mind->post, ROAM_M, PACE_WALK});
    } else {
        fly(world, crow, stats, panicking);
    }
    /* It never goes to look at anything. */
    mind->stimuli.arrived = true;
}

const KindRules kind_crow = {
    .start = creature_start,
    .step = step,
};
