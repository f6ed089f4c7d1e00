#include "shared/sim/weapons/shell.h"

#include "shared/game/cannon.h"
#include "shared/sim/core/event_log.h"
#include "shared/sim/core/projectile.h"
#include "shared/sim/objects/blast.h"

/* A well can hold one in the air, and so can a host who tunes gravity away. */
enum { FLIGHT_MAX_TICKS = 10 * TICK_HZ };

#define EDGE_SHARE 0.25F

void shell_fire(World *world, const Entity *gunner, Input aim, ShellType type)
{
    for (int barrel = 0; barrel < shell_info(type)->barrels; barrel++) {
        const Flight flight = cannon_flight(gunner->position, aim, type, barrel, &world->tuning);
        Entity *shell = projectile_launch(world, KIND_SHELL, gunner, WEAPON_GRENADE, flight);
        if (shell != NULL) {
            shell->variant = (int)type;
            shell->timer_ticks = FLIGHT_MAX_TICKS;
            shell->projectile.bounces_left = shell_info(type)->bounces;
        }
    }
    world_emit_by(world, EVENT_SHOT, gunner, WEAPON_NONE, input_aim_deg(aim));
}

static void leave_well(World *world, const Entity *shell)
{
    Spawn spawn = {.kind = KIND_ATTRACTOR, .position = shell->position};
    spawn_keys_put(&spawn.keys, SPAWN_STRENGTH, world->tuning.artillery_well);
    Entity *well = entity_spawn(world, &spawn);
    if (well != NULL) {
        well->variant = world->round.stage + 1;
    }
}

static void step(World *world, Entity *shell)
{
    const bool touches = projectile_fall(world, shell).hit || shell->projectile.flight.resting;
    if (!entity_timer_expires(shell) && !(touches && shell->projectile.bounces_left-- == 0)) {
        return;
    }
    const ShellInfo *info = shell_info((unsigned)shell->variant);
    const float damage = world->tuning.artillery_damage * info->strength;
    blast_explode(world, shell,
                  (Blast){world->tuning.artillery_radius * info->reach, damage, damage * EDGE_SHARE,
                          .height_m = (float)shell->projectile.flight.position.z});
    if (shell->variant == SHELL_WELL) {
        leave_well(world, shell);
    }
    entity_remove(world, shell);
}

const KindRules kind_shell = {.step = step};
