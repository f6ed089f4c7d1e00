#include "client/input/helm.h"

#include <math.h>

#include "client/input/aim_assist.h"
#include "shared/base/text.h"
#include "shared/game/weapon_geometry.h"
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

Helm helm_make(void)
{
    return (Helm){.reach_m = REACH_AT_REST_M, .elevation_deg = 45, .assisted = true};
}

/* The first thrown weapon whose action passes the test, or WEAPON_NONE. */
static WeaponId find_throw(const Hands *hands, bool (*test)(const Hands *, Action))
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (weapon_is_thrown(weapon) && test(hands, action_of_weapon(weapon))) {
            return weapon;
        }
    }
    return WEAPON_NONE;
}

static bool is_newly_pressed(const Hands *hands, Action action)
{
    return hands_presses(hands, action) > 0;
}

WeaponId helm_aiming(const Hands *hands)
{
    return find_throw(hands, hands_hold);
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

static void aim_at_pointer(Helm *helm, HelmSight sight)
{
    Vec2 offset = vec2_sub(sight.pointer, sight.body);
    helm->reach_m = vec2_length(offset);
    if (helm->reach_m > 0) {
        helm->facing_deg = vec2_angle(offset);
    }
}

/* With the aiming stick at rest the player looks where they walk, unless a throw is lined up. */
static void aim_by_stick(Helm *helm, const Hands *hands)
{
    Vec2 tilt = outside_dead_zone(vec2(hands_axis(hands, ACTION_AIM_LEFT, ACTION_AIM_RIGHT),
                                       hands_axis(hands, ACTION_AIM_UP, ACTION_AIM_DOWN)));
    Vec2 walk = move_tilt(hands);
    bool throwing =
        helm_aiming(hands) != WEAPON_NONE || find_throw(hands, hands_released) != WEAPON_NONE;
    if (vec2_length(tilt) > 0) {
        float travel = (vec2_length(tilt) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
        helm->facing_deg = vec2_angle(tilt);
        helm->reach_m = lerpf(REACH_LEAST_M, REACH_MOST_M, travel * travel);
    } else if (!throwing) {
        helm->facing_deg = vec2_length(walk) > 0 ? vec2_angle(walk) : helm->facing_deg;
        helm->reach_m = REACH_AT_REST_M;
    }
}

/* A turn starts slowly, so that a tap is a fine correction. A held throw reaches ever further. */
static void aim_by_keys(Helm *helm, const Hands *hands, float elapsed_s)
{
    float turn = hands_axis(hands, ACTION_TURN_LEFT, ACTION_TURN_RIGHT);
    helm->turning_s = turn == 0 ? 0 : minf(helm->turning_s + elapsed_s, TURN_RAMP_S);
    float rate_deg_s = lerpf(TURN_FIRST_DEG_S, TURN_FULL_DEG_S, helm->turning_s / TURN_RAMP_S);
    helm->facing_deg = angle_wrap(helm->facing_deg + turn * rate_deg_s * elapsed_s);
    if (find_throw(hands, is_newly_pressed) != WEAPON_NONE) {
        helm->reach_m = REACH_LEAST_M;
    } else if (helm_aiming(hands) != WEAPON_NONE) {
        helm->reach_m = minf(helm->reach_m + REACH_GROWTH_M_S * elapsed_s, REACH_MOST_M);
    }
}

static float throw_force(const Helm *helm, const Tuning *tuning)
{
    return helm->manual_force > 0 ? helm->manual_force
                                  : throw_force_for(helm->reach_m, helm->elevation_deg, tuning);
}

static void adjust_elevation(Helm *helm, const Hands *hands)
{
    int steps =
        hands_presses(hands, ACTION_THROW_HIGHER) - hands_presses(hands, ACTION_THROW_LOWER);
    float notch = roundf(helm->elevation_deg / ELEVATION_STEP_DEG) + (float)steps;
    helm->elevation_deg =
        clampf(notch * ELEVATION_STEP_DEG, INPUT_ELEVATION_MIN, INPUT_ELEVATION_MAX);
}

static void adjust_force(Helm *helm, const Hands *hands, HelmSight sight, float elapsed_s)
{
    const MapObject *station = map_area_at(sight.view->map, MAP_STATION, sight.body);
    float change = hands_axis(hands, ACTION_THROW_SOFTER, ACTION_THROW_HARDER);
    if (!station || !text_equal_ignoring_case(station->text, STATION_ARTILLERY)) {
        helm->manual_force = 0;
    } else if (change != 0) {
        float force = throw_force(helm, sight.view->tuning) + change * FORCE_PER_S * elapsed_s;
        helm->manual_force = clampf(force, INPUT_FORCE_MIN / 10.0F, INPUT_FORCE_MAX / 10.0F);
    }
}

/* A throw's button is set just once, when the player lets go. */
static unsigned buttons(const Hands *hands)
{
    float tilt = vec2_length(move_tilt(hands));
    bool sneaks = hands_used(hands, ACTION_SNEAK) || (tilt > 0 && tilt < STICK_RUN_TILT);
    unsigned bits = sneaks ? BUTTON_SNEAK : 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        Action action = action_of_weapon(weapon);
        if (weapon_is_thrown(weapon) ? hands_released(hands, action) : hands_used(hands, action)) {
            bits |= BUTTON_WEAPON(weapon);
        }
    }
    return bits;
}

static Vec2 heading(const Helm *helm, const Hands *hands)
{
    float drive = hands_axis(hands, ACTION_BACKWARD, ACTION_FORWARD);
    Vec2 tilt = move_tilt(hands);
    return vec2_length(tilt) > 0 ? vec2_normalize(tilt) : vec2_from_angle(drive, helm->facing_deg);
}

Input helm_steer(Helm *helm, const Hands *hands, HelmSight sight, float elapsed_s)
{
    if (hands->scheme == SCHEME_MOUSE) {
        aim_at_pointer(helm, sight);
    } else if (hands->scheme == SCHEME_GAMEPAD) {
        aim_by_stick(helm, hands);
    } else {
        aim_by_keys(helm, hands, elapsed_s);
    }
    adjust_elevation(helm, hands);
    adjust_force(helm, hands, sight, elapsed_s);

    bool helped = helm->assisted && hands->scheme == SCHEME_GAMEPAD;
    float aim_deg = helm->facing_deg;
    Input input = {.buttons = (uint16_t)buttons(hands)};
    input_set_move(&input, heading(helm, hands));
    input_set_aim(&input, helped ? aim_assist(sight.view, sight.body, aim_deg) : aim_deg);
    input_set_throw(&input, throw_force(helm, sight.view->tuning), helm->elevation_deg);
    return input;
}

Vec2 helm_target(const Helm *helm, Vec2 body)
{
    return vec2_add(body, vec2_from_angle(helm->reach_m, helm->facing_deg));
}
