#include "shared/sim/weapons/throw.h"

#include "shared/base/require.h"
#include "shared/game/arms.h"
#include "shared/physics/ballistics.h"
#include "shared/sim/core/missile.h"
#include "shared/sim/core/weapon_rules.h"

/* Above a low wall or a barrel, so that one can be thrown over from right behind it. */
#define HAND_HEIGHT_M 1.2
#define FULL_FORCE 100.0F
#define LEAST_FORCE 10.0F

static int refill_ticks(const Tuning *tuning)
{
    return ticks_from_seconds(tuning->throw_refill);
}

static double launch_speed(Input input, const Tuning *tuning)
{
    return (double)tuning->throw_speed * input_force(input) / FULL_FORCE;
}

float throw_stock(WeaponState state, const Tuning *tuning)
{
    const float missing = (float)state.spent_ticks / (float)refill_ticks(tuning);
    return maxf(floorf(tuning->throw_carried) - missing, 0);
}

bool throw_spend(WeaponState *state, const Tuning *tuning)
{
    if (state->spent_ticks > ((int)tuning->throw_carried - 1) * refill_ticks(tuning)) {
        return false;
    }
    state->spent_ticks += refill_ticks(tuning);
    state->cooldown_ticks = ticks_from_seconds(tuning->throw_interval);
    return true;
}

Flight throw_flight(WeaponId weapon, Vec2 thrower, Input input, const Tuning *tuning)
{
    REQUIRE(weapon_is_thrown(weapon));
    return (Flight){
        .position = vec3_lift(thrower, HAND_HEIGHT_M),
        .velocity = vec3_from_angles(launch_speed(input, tuning), input_aim_deg(input),
                                     input_elevation_deg(input)),
        .radius = kind_radius_m(weapon_table[weapon]->throws),
        .bounce = weapon_table[weapon]->bounce(tuning),
    };
}

float throw_force_for(float distance_m, float elevation_deg, const Tuning *tuning)
{
    const double speed = ballistics_speed_for_distance(distance_m, elevation_deg, HAND_HEIGHT_M,
                                                       tuning->world_gravity);
    if (speed < 0) {
        return distance_m > 0 ? FULL_FORCE : LEAST_FORCE;
    }
    return clampf((float)(speed / tuning->throw_speed * FULL_FORCE), LEAST_FORCE, FULL_FORCE);
}

float throw_distance_m(Input input, const Tuning *tuning)
{
    const Vec3 velocity =
        vec3_from_angles(launch_speed(input, tuning), 0, input_elevation_deg(input));
    const double time_s = ballistics_landing_time(HAND_HEIGHT_M, velocity.z, tuning->world_gravity);
    return time_s > 0 ? (float)(velocity.x * time_s) : 0;
}

Entity *throw_launch(World *world, const Entity *thrower, WeaponId weapon, Input input)
{
    world_emit_by(world, EVENT_THROW, thrower, weapon, thrower->facing_deg);
    return missile_launch(world, weapon_table[weapon]->throws, thrower, weapon,
                          throw_flight(weapon, thrower->position, input, &world->tuning));
}
