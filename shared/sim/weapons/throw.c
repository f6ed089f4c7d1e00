#include "shared/sim/weapons/throw.h"

#include "shared/base/require.h"
#include "shared/game/weapon_geometry.h"
#include "shared/physics/ballistics.h"
#include "shared/sim/core/missile.h"
#include "shared/sim/core/weapon_rules.h"

Entity *throw_launch(World *world, const Entity *thrower, WeaponId weapon, Input input)
{
    world_emit_by(world, EVENT_THROW, thrower, weapon, thrower->facing_deg);
    return missile_launch(world, weapon_info(weapon)->projectile, thrower, weapon,
                          throw_flight(weapon, thrower->position, input, &world->tuning));
}
