/* A bouncing ball. Each bounce is a noise that creatures go to look at. */
#include "shared/sim/core/projectile.h"
#include "shared/sim/core/senses.h"

static void start(World *world, Entity *ball, const SpawnKeys *keys)
{
    ball->weapon = WEAPON_DECOY;
    projectile_start(world, ball, keys, world->tuning.decoy_bounce);
}

static void step(World *world, Entity *ball)
{
    if (projectile_bounced_audibly(projectile_fall(world, ball))) {
        senses_noise(world, ball, world->tuning.decoy_noise, WEAPON_DECOY);
    }
    if (entity_timer_expires(ball)) {
        entity_remove(world, ball);
    }
}

static void use(World *world, Entity *user, Input input)
{
    Entity *ball = projectile_throw(world, user, WEAPON_DECOY, input);
    if (ball != NULL) {
        ball->timer_ticks = ticks_from_seconds(world->tuning.decoy_life);
    }
}

const KindRules kind_ball = {
    .start = start,
    .step = step,
};

const WeaponRules weapon_decoy = {.use = use};
