/* Two mounts that fire together. Loud, and it overheats. */
#include "shared/game/weapon_geometry.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/event_log.h"
#include "shared/sim/core/rules.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/objects/bolt.h"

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
    senses_flash(world, user->position, MUZZLE_FLASH_M);
    senses_noise(world, user, tuning->blaster_noise, WEAPON_BLASTER);
}

const WeaponRules weapon_blaster = {.use = use};
