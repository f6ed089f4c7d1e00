/* Two mounts that fire together. Loud, and it overheats. */
#include "shared/game/arms.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/core/weapon_rules.h"
#include "shared/sim/objects/bolt.h"

#define MOUNT_AHEAD_M 0.5F
#define MOUNT_ASIDE_M 0.3F

Vec2 blaster_mount(Vec2 position, float facing_deg, int mount)
{
    return vec2_mount(position, facing_deg,
                      vec2(MOUNT_AHEAD_M, mount == 0 ? MOUNT_ASIDE_M : -MOUNT_ASIDE_M));
}

float blaster_heat(WeaponState state, const Tuning *tuning)
{
    return clampf((float)state.spent_ticks * TICK_S / tuning->blaster_overheat, 0, 1);
}

static bool spend(WeaponState *state, const Tuning *tuning)
{
    const int limit = ticks_from_seconds(tuning->blaster_overheat);
    state->cooldown_ticks = ticks_from_seconds(tuning->blaster_interval);
    state->spent_ticks = min_int(
        min_int(state->spent_ticks, limit) + ticks_from_seconds(tuning->blaster_heat), limit);
    state->locked = state->spent_ticks == limit;
    return true;
}

static void use(World *world, Entity *user, Input input)
{
    const Tuning *tuning = &world->tuning;
    for (int mount = 0; mount < BLASTER_MOUNTS; mount++) {
        const Shot shot = {.muzzle = blaster_mount(user->position, user->facing_deg, mount),
                           .speed = tuning->blaster_speed,
                           .reach_m = tuning->blaster_reach,
                           .damage = tuning->blaster_damage,
                           .weapon = WEAPON_BLASTER,
                           .rewind_ticks = bodies_rewind_ticks(world, input)};
        bolt_fire(world, user, shot);
    }
    world_emit_by(world, EVENT_SHOT, user, WEAPON_BLASTER, user->facing_deg);
    senses_noise(world, user, tuning->blaster_noise, WEAPON_BLASTER);
}

const WeaponRules weapon_blaster = {.spend = spend, .use = use};
