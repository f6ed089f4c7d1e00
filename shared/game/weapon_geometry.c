#include "shared/game/weapon_geometry.h"

#include "shared/base/require.h"
#include "shared/physics/ballistics.h"

#define MOUNT_AHEAD_M 0.5F
#define MOUNT_ASIDE_M 0.3F
#define BLADE_WIDTH_M 0.25F
/* Above a low wall or a barrel, so that one can be thrown over from right behind it. */
#define HAND_HEIGHT_M 1.2
#define FULL_FORCE 100.0F
#define LEAST_FORCE 10.0F

Vec2 blaster_mount(Vec2 position, float facing_deg, int mount)
{
    return vec2_mount(position, facing_deg,
                      vec2(MOUNT_AHEAD_M, mount == 0 ? MOUNT_ASIDE_M : -MOUNT_ASIDE_M));
}

float sword_blade_deg(float facing_deg, float ticks_left, const Tuning *tuning)
{
    const float to_go =
        clampf((ticks_left - 1) / (float)(weapon_swing_ticks(WEAPON_SWORD, tuning) - 1), 0, 1);
    return angle_wrap(facing_deg + (0.5F - to_go) * tuning->sword_arc);
}

TurnedBox sword_blade(Vec2 position, float facing_deg, float ticks_left, const Tuning *tuning)
{
    const float blade_deg = sword_blade_deg(facing_deg, ticks_left, tuning);
    const float length_m = tuning->sword_reach - PLAYER_RADIUS_M;
    const Vec2 middle = vec2_mount(position, blade_deg, vec2(PLAYER_RADIUS_M + length_m / 2, 0));
    return turned_box_make(middle, vec2(length_m, BLADE_WIDTH_M), blade_deg);
}

static double launch_speed(Input input, const Tuning *tuning)
{
    return (double)tuning->throw_speed * input_force(input) / FULL_FORCE;
}

Flight throw_flight(WeaponId weapon, Vec2 thrower, Input input, const Tuning *tuning)
{
    REQUIRE(weapon_is_thrown(weapon));
    return (Flight){
        .position = vec3_lift(thrower, HAND_HEIGHT_M),
        .velocity = vec3_from_angles(launch_speed(input, tuning), input_aim_deg(input),
                                     input_elevation_deg(input)),
        .radius = kind_radius_m(weapon_info(weapon)->projectile),
        .bounce = tunable_value(weapon_info(weapon)->bounce, tuning),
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
