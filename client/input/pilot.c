#include "client/input/pilot.h"

#include <math.h>

#include "client/input/aim_assist.h"
#include "shared/base/text.h"
#include "shared/game/arms.h"
#include "shared/math/angle.h"
#include "shared/math/scalar.h"

#define STICK_DEAD_ZONE 0.22F
#define STICK_RUN_TILT 0.7F
#define REACH_LEAST_M 3.0F
#define REACH_AT_REST_M 7.0F
#define REACH_MOST_M 22.0F
#define REACH_GROWTH_M_S 11.0F
#define TURN_FIRST_DEG_S 80.0F
#define TURN_FULL_DEG_S 280.0F
#define TURN_RAMP_S 0.25F
#define ELEVATION_STEP_DEG 5.0F
#define FORCE_PER_S 25.0F

Pilot pilot_make(void)
{
    return (Pilot){.reach_m = REACH_AT_REST_M, .elevation_deg = 45, .assisted = true};
}

WeaponId pilot_aiming(const Hands *hands)
{
    if (hands_hold(hands, ACTION_GRENADE)) {
        return WEAPON_GRENADE;
    }
    return hands_hold(hands, ACTION_DECOY) ? WEAPON_DECOY : WEAPON_NONE;
}

static Vec2 outside_dead_zone(Vec2 tilt)
{
    return vec2_length(tilt) < STICK_DEAD_ZONE ? vec2(0, 0) : vec2_limit(tilt, 1);
}

static Vec2 move_tilt(const Hands *hands)
{
    return outside_dead_zone(vec2(hands_axis(hands, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT),
                                  hands_axis(hands, ACTION_MOVE_UP, ACTION_MOVE_DOWN)));
}

static void aim_at_pointer(Pilot *pilot, PilotSight sight)
{
    Vec2 offset = vec2_sub(sight.pointer, sight.body);
    pilot->reach_m = vec2_length(offset);
    if (pilot->reach_m > 0) {
        pilot->facing_deg = vec2_angle(offset);
    }
}

/* With the aiming stick at rest the player looks where they walk, unless a throw is lined up. */
static void aim_by_stick(Pilot *pilot, const Hands *hands)
{
    Vec2 tilt = outside_dead_zone(vec2(hands_axis(hands, ACTION_AIM_LEFT, ACTION_AIM_RIGHT),
                                       hands_axis(hands, ACTION_AIM_UP, ACTION_AIM_DOWN)));
    Vec2 walk = move_tilt(hands);
    bool throwing = pilot_aiming(hands) != WEAPON_NONE || hands_released(hands, ACTION_GRENADE) ||
                    hands_released(hands, ACTION_DECOY);
    if (vec2_length(tilt) > 0) {
        float travel = (vec2_length(tilt) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
        pilot->facing_deg = vec2_angle(tilt);
        pilot->reach_m = lerpf(REACH_LEAST_M, REACH_MOST_M, travel * travel);
    } else if (!throwing) {
        pilot->facing_deg = vec2_length(walk) > 0 ? vec2_angle(walk) : pilot->facing_deg;
        pilot->reach_m = REACH_AT_REST_M;
    }
}

/* A turn starts slowly, so that a tap is a fine correction. A held throw reaches ever further. */
static void aim_by_keys(Pilot *pilot, const Hands *hands, float elapsed_s)
{
    float turn = hands_axis(hands, ACTION_TURN_LEFT, ACTION_TURN_RIGHT);
    pilot->turning_s = turn == 0 ? 0 : minf(pilot->turning_s + elapsed_s, TURN_RAMP_S);
    float rate_deg_s = lerpf(TURN_FIRST_DEG_S, TURN_FULL_DEG_S, pilot->turning_s / TURN_RAMP_S);
    pilot->facing_deg = angle_wrap(pilot->facing_deg + turn * rate_deg_s * elapsed_s);
    if (hands_presses(hands, ACTION_GRENADE) + hands_presses(hands, ACTION_DECOY) > 0) {
        pilot->reach_m = REACH_LEAST_M;
    } else if (pilot_aiming(hands) != WEAPON_NONE) {
        pilot->reach_m = minf(pilot->reach_m + REACH_GROWTH_M_S * elapsed_s, REACH_MOST_M);
    }
}

static float throw_force(const Pilot *pilot, const Tuning *tuning)
{
    return pilot->manual_force > 0 ? pilot->manual_force
                                   : throw_force_for(pilot->reach_m, pilot->elevation_deg, tuning);
}

static void adjust_elevation(Pilot *pilot, const Hands *hands)
{
    int steps =
        hands_presses(hands, ACTION_THROW_HIGHER) - hands_presses(hands, ACTION_THROW_LOWER);
    float notch = roundf(pilot->elevation_deg / ELEVATION_STEP_DEG) + (float)steps;
    pilot->elevation_deg =
        clampf(notch * ELEVATION_STEP_DEG, INPUT_ELEVATION_MIN, INPUT_ELEVATION_MAX);
}

static void adjust_force(Pilot *pilot, const Hands *hands, PilotSight sight, float elapsed_s)
{
    const MapObject *station = map_area_at(sight.view->map, MAP_STATION, sight.body);
    float change = hands_axis(hands, ACTION_THROW_SOFTER, ACTION_THROW_HARDER);
    if (!station || !text_equal_ignoring_case(station->text, STATION_ARTILLERY)) {
        pilot->manual_force = 0;
    } else if (change != 0) {
        float force = throw_force(pilot, sight.view->tuning) + change * FORCE_PER_S * elapsed_s;
        pilot->manual_force = clampf(force, INPUT_FORCE_MIN / 10.0F, INPUT_FORCE_MAX / 10.0F);
    }
}

/* A throw's button is set just once, when the player lets go. */
static unsigned buttons(const Hands *hands)
{
    float tilt = vec2_length(move_tilt(hands));
    bool sneaks = hands_used(hands, ACTION_SNEAK) || (tilt > 0 && tilt < STICK_RUN_TILT);
    return (sneaks ? BUTTON_SNEAK : 0) |
           (hands_used(hands, ACTION_FIRE) ? BUTTON_WEAPON(WEAPON_BLASTER) : 0) |
           (hands_used(hands, ACTION_SWING) ? BUTTON_WEAPON(WEAPON_SWORD) : 0) |
           (hands_released(hands, ACTION_GRENADE) ? BUTTON_WEAPON(WEAPON_GRENADE) : 0) |
           (hands_released(hands, ACTION_DECOY) ? BUTTON_WEAPON(WEAPON_DECOY) : 0);
}

static Vec2 heading(const Pilot *pilot, const Hands *hands)
{
    float drive = hands_axis(hands, ACTION_BACKWARD, ACTION_FORWARD);
    Vec2 tilt = move_tilt(hands);
    return vec2_length(tilt) > 0 ? vec2_normalize(tilt) : vec2_from_angle(drive, pilot->facing_deg);
}

Input pilot_steer(Pilot *pilot, const Hands *hands, PilotSight sight, float elapsed_s)
{
    if (hands->scheme == SCHEME_MOUSE) {
        aim_at_pointer(pilot, sight);
    } else if (hands->scheme == SCHEME_GAMEPAD) {
        aim_by_stick(pilot, hands);
    } else {
        aim_by_keys(pilot, hands, elapsed_s);
    }
    adjust_elevation(pilot, hands);
    adjust_force(pilot, hands, sight, elapsed_s);

    bool helped = pilot->assisted && hands->scheme == SCHEME_GAMEPAD;
    float aim_deg = pilot->facing_deg;
    Input input = {.buttons = (uint16_t)buttons(hands)};
    input_set_move(&input, heading(pilot, hands));
    input_set_aim(&input, helped ? aim_assist(sight.view, sight.body, aim_deg) : aim_deg);
    input_set_throw(&input, throw_force(pilot, sight.view->tuning), pilot->elevation_deg);
    return input;
}

Vec2 pilot_target(const Pilot *pilot, Vec2 body)
{
    return vec2_add(body, vec2_from_angle(pilot->reach_m, pilot->facing_deg));
}
