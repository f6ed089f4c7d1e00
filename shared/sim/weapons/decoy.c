/* A bouncing ball. Each bounce is a noise that creatures go to look at. */
#include "shared/sim/core/missile.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/core/weapon_rules.h"
#include "shared/sim/weapons/throw.h"

static float bounce(const Tuning *tuning)
{
    return tuning->decoy_bounce;
}

static void start(World *world, Entity *ball, const SpawnKeys *keys)
{
    ball->weapon = WEAPON_DECOY;
    missile_start(world, ball, keys, bounce(&world->tuning));
}

static void step(World *world, Entity *ball)
{
    if (missile_bounced_audibly(missile_fall(world, ball))) {
        senses_noise(world, ball, world->tuning.decoy_noise, WEAPON_DECOY);
    }
    if (entity_timer_rings(ball)) {
        entity_remove(world, ball);
    }
}

static void use(World *world, Entity *user, Input input)
{
    Entity *ball = throw_launch(world, user, WEAPON_DECOY, input);
    if (ball != NULL) {
        ball->timer_ticks = ticks_from_seconds(world->tuning.decoy_life);
    }
}

const KindRules kind_ball = {
    .start = start,
    .step = step,
};

const WeaponRules weapon_decoy = {.use = use};
