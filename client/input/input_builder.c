#include "client/input/input_builder.h"
#include "shared/game/weapon_geometry.h"

#include <math.h>

#include "shared/base/text.h"
#include "shared/game/cannon.h"
#include "shared/game/use.h"
#include "shared/math/angle.h"
#include "shared/math/scalar.h"
#include "shared/vision/sight.h"

#define AIM_ASSIST_REACH_DEG 12.0F
#define AIM_ASSIST_PULL 0.7F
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
#define FULL_POWER_M 14.0F /* From the gunner to the pointer. */
#define CANNON_TURN_DEG_S 70.0F

static bool is_target(const View *view, Vec2 eye, const EntityView *entity)
{
    bool foe =
        kind_has(entity->kind, TRAIT_QUARRY | TRAIT_CREATURE) && !view_is_friendly(view, entity);
    return foe && !(entity->flags & ENTITY_DOWNED) &&
           vec2_within(eye, entity->position, view->tuning->blaster_reach) &&
           sight_is_clear(view->terrain, eye, entity->position);
}

/* Bends a stick's aim part of the way toward the nearest foe in plain sight. The pull fades to
 * nothing at the edge of its reach, so the aim never jumps. */
static float aim_assist(const View *view, Vec2 eye, float aim_deg)
{
    float nearest_deg = AIM_ASSIST_REACH_DEG;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *entity = &view->entities[i];
        float off_deg = angle_difference(aim_deg, vec2_angle(vec2_sub(entity->position, eye)));
        if (fabsf(off_deg) < fabsf(nearest_deg) && is_target(view, eye, entity)) {
            nearest_deg = off_deg;
        }
    }
    float closeness = 1 - fabsf(nearest_deg) / AIM_ASSIST_REACH_DEG;
    return angle_wrap(aim_deg + nearest_deg * AIM_ASSIST_PULL * sqrtf(closeness));
}

InputBuilder input_builder_make(void)
{
    return (InputBuilder){
        .reach_m = REACH_AT_REST_M, .elevation_deg = 45, .power = 60, .assisted = true};
}

/* The first thrown weapon whose action passes the test, or WEAPON_NONE. */
static WeaponId find_throw(const InputState *actions, bool (*test)(const InputState *, Action))
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (weapon_is_thrown(weapon) && test(actions, action_of_weapon(weapon))) {
            return weapon;
        }
    }
    return WEAPON_NONE;
}

static bool is_newly_pressed(const InputState *actions, Action action)
{
    return input_state_presses(actions, action) > 0;
}

WeaponId input_builder_aimed_throw(const InputState *actions)
{
    return find_throw(actions, input_state_held);
}

static Vec2 outside_dead_zone(Vec2 tilt)
{
    return vec2_length(tilt) < STICK_DEAD_ZONE ? vec2(0, 0) : vec2_limit(tilt, 1);
}

static Vec2 move_tilt(const InputState *actions)
{
    return outside_dead_zone(vec2(input_state_axis(actions, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT),
                                  input_state_axis(actions, ACTION_MOVE_UP, ACTION_MOVE_DOWN)));
}

static void aim_at_pointer(InputBuilder *builder, AimContext context)
{
    Vec2 offset = vec2_sub(context.pointer, context.body);
    builder->reach_m = vec2_length(offset);
    if (builder->reach_m > 0) {
        builder->facing_deg = vec2_angle(offset);
    }
}

/* With the aiming stick at rest the player looks where they walk, unless a throw is lined up. */
static void aim_by_stick(InputBuilder *builder, const InputState *actions)
{
    Vec2 tilt = outside_dead_zone(vec2(input_state_axis(actions, ACTION_AIM_LEFT, ACTION_AIM_RIGHT),
                                       input_state_axis(actions, ACTION_AIM_UP, ACTION_AIM_DOWN)));
    Vec2 walk = move_tilt(actions);
    bool throwing = input_builder_aimed_throw(actions) != WEAPON_NONE ||
                    find_throw(actions, input_state_released) != WEAPON_NONE;
    builder->stick_is_tilted = vec2_length(tilt) > 0;
    if (builder->stick_is_tilted) {
        float travel = (vec2_length(tilt) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
        builder->facing_deg = vec2_angle(tilt);
        builder->reach_m = lerpf(REACH_LEAST_M, REACH_MOST_M, travel * travel);
    } else if (!throwing) {
        builder->facing_deg = vec2_length(walk) > 0 ? vec2_angle(walk) : builder->facing_deg;
        builder->reach_m = REACH_AT_REST_M;
    }
}

/* A turn starts slowly, so that a tap is a fine correction. A held throw reaches ever further. */
static void aim_by_keys(InputBuilder *builder, const InputState *actions, float elapsed_s)
{
    float turn = input_state_axis(actions, ACTION_TURN_LEFT, ACTION_TURN_RIGHT);
    builder->turning_s = turn == 0 ? 0 : minf(builder->turning_s + elapsed_s, TURN_RAMP_S);
    float rate_deg_s = lerpf(TURN_FIRST_DEG_S, TURN_FULL_DEG_S, builder->turning_s / TURN_RAMP_S);
    builder->facing_deg = angle_wrap(builder->facing_deg + turn * rate_deg_s * elapsed_s);
    if (find_throw(actions, is_newly_pressed) != WEAPON_NONE) {
        builder->reach_m = REACH_LEAST_M;
    } else if (input_builder_aimed_throw(actions) != WEAPON_NONE) {
        builder->reach_m = minf(builder->reach_m + REACH_GROWTH_M_S * elapsed_s, REACH_MOST_M);
    }
}

static float throw_force(const InputBuilder *builder, const Tuning *tuning)
{
    return builder->manual_force > 0
               ? builder->manual_force
               : throw_force_for(builder->reach_m, builder->elevation_deg, tuning);
}

static void adjust_elevation(InputBuilder *builder, const InputState *actions)
{
    int steps = input_state_presses(actions, ACTION_THROW_HIGHER) -
                input_state_presses(actions, ACTION_THROW_LOWER);
    float notch = roundf(builder->elevation_deg / ELEVATION_STEP_DEG) + (float)steps;
    builder->elevation_deg =
        clampf(notch * ELEVATION_STEP_DEG, INPUT_ELEVATION_MIN, INPUT_ELEVATION_MAX);
}

static void adjust_force(InputBuilder *builder, const InputState *actions, AimContext context,
                         float elapsed_s)
{
    const MapObject *station = map_area_at(context.view->map, MAP_STATION, context.body);
    float change = input_state_axis(actions, ACTION_THROW_SOFTER, ACTION_THROW_HARDER);
    if (!station || !text_equal_ignoring_case(station->text, STATION_ARTILLERY)) {
        builder->manual_force = 0;
    } else if (change != 0) {
        float force = throw_force(builder, context.view->tuning) + change * FORCE_PER_S * elapsed_s;
        builder->manual_force = clampf(force, INPUT_FORCE_MIN / 10.0F, INPUT_FORCE_MAX / 10.0F);
    }
}

/* A throw's button is set just once, when the player lets go. */
static unsigned buttons(InputBuilder *builder, const InputState *actions)
{
    float tilt = vec2_length(move_tilt(actions));
    builder->sneak_is_on = builder->sneak_toggles
                               ? builder->sneak_is_on != is_newly_pressed(actions, ACTION_SNEAK)
                               : input_state_used(actions, ACTION_SNEAK);
    bool sneaks = builder->sneak_is_on || (tilt > 0 && tilt < STICK_RUN_TILT);
    unsigned bits = sneaks ? BUTTON_SNEAK : 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        Action action = action_of_weapon(weapon);
        if (weapon_is_thrown(weapon) ? input_state_released(actions, action)
                                     : input_state_used(actions, action)) {
            bits |= BUTTON_WEAPON(weapon);
        }
    }
    return bits;
}

static Vec2 heading(const InputBuilder *builder, const InputState *actions)
{
    float drive = input_state_axis(actions, ACTION_BACKWARD, ACTION_FORWARD);
    Vec2 tilt = move_tilt(actions);
    return vec2_length(tilt) > 0 ? vec2_normalize(tilt)
                                 : vec2_from_angle(drive, builder->facing_deg);
}

const EntityView *input_builder_shared_use(const View *view, Vec2 body, float facing_deg)
{
    const bool has_sword = !(view->own.pawn.flags & PAWN_LACKS(WEAPON_SWORD));
    for (int i = 0; i < view->entity_count && has_sword; i++) {
        const EntityView *foe = &view->entities[i];
        if (vec2_within(body, foe->position, view->tuning->sword_reach + 1) &&
            is_target(view, body, foe)) {
            return NULL;
        }
    }
    return use_target(view->entities, view->entity_count, body, facing_deg);
}

static unsigned with_use(unsigned bits, const InputState *actions, AimContext context,
                         float aim_deg)
{
    const unsigned sword = BUTTON_WEAPON(WEAPON_SWORD);
    if (actions->scheme == SCHEME_GAMEPAD && (bits & sword) &&
        input_builder_shared_use(context.view, context.body, aim_deg) != NULL) {
        return (bits & ~sword) | BUTTON_USE;
    }
    return bits | (input_state_used(actions, ACTION_USE) ? BUTTON_USE : 0);
}

/* The pointer pulls like a sling. A stick or keys nudge the aim, which stays where it is left. */
static void aim_cannon(InputBuilder *builder, const InputState *actions, AimContext context,
                       float elapsed_s)
{
    const Vec2 tilt = vec2(input_state_axis(actions, ACTION_AIM_LEFT, ACTION_AIM_RIGHT),
                           input_state_axis(actions, ACTION_AIM_UP, ACTION_AIM_DOWN));
    float push = input_state_axis(actions, ACTION_THROW_SOFTER, ACTION_THROW_HARDER);
    if (actions->scheme == SCHEME_MOUSE) {
        aim_at_pointer(builder, context);
        builder->power = 100 * builder->reach_m / FULL_POWER_M;
    } else if (actions->scheme == SCHEME_CLASSIC) {
        aim_by_keys(builder, actions, elapsed_s);
    } else {
        const Vec2 nudge = vec2_to_frame(vec2_scale(outside_dead_zone(tilt), vec2_length(tilt)),
                                         vec2_from_angle(1, builder->facing_deg));
        builder->facing_deg =
            angle_wrap(builder->facing_deg + nudge.y * CANNON_TURN_DEG_S * elapsed_s);
        push += nudge.x;
    }
    builder->power = clampf(builder->power + push * FORCE_PER_S * elapsed_s, 10, 100);
    builder->reach_m = FULL_POWER_M * builder->power / 100;
    adjust_elevation(builder, actions);
    const int steps =
        input_state_presses(actions, ACTION_DECOY) - input_state_presses(actions, ACTION_GRENADE);
    builder->elevation_deg =
        clampf(builder->elevation_deg + ELEVATION_STEP_DEG * (float)steps, ELEVATION_STEP_DEG, 85);
}

static Input build_for_cannon(InputBuilder *builder, const InputState *actions, AimContext context,
                              float elapsed_s)
{
    const EntityView *own = view_find(context.view, context.view->own.body);
    if (own != NULL && builder->cannon_round != context.view->round.number) {
        const TileGrid *tiles = &context.view->map->tiles;
        builder->cannon_round = context.view->round.number;
        builder->facing_deg =
            vec2_angle(vec2_sub(tile_centre(tiles->width / 2, tiles->height / 2), own->position));
    }
    if (own == NULL || !(own->flags & ENTITY_READY)) {
        aim_cannon(builder, actions, context, elapsed_s);
    }
    /* A thumb that aims must not fire, so a touch screen has a button for that. */
    const bool fires = input_state_used(actions, ACTION_USE) ||
                       input_state_used(actions, actions->by_touch ? ACTION_PING : ACTION_BLASTER);
    Input input = {
        .buttons = (uint16_t)((fires ? BUTTON_FIRE : 0) |
                              (input_state_used(actions, ACTION_SWORD) ? BUTTON_NEXT_SHELL : 0))};
    input_set_move(&input, heading(builder, actions));
    input_set_aim(&input, builder->facing_deg);
    input_set_throw(&input, builder->power, builder->elevation_deg);
    return input;
}

Input input_builder_build(InputBuilder *builder, const InputState *actions, AimContext context,
                          float elapsed_s)
{
    if (view_is_in_volleys(context.view)) {
        return build_for_cannon(builder, actions, context, elapsed_s);
    }
    const float before_deg = builder->facing_deg;
    if (actions->scheme == SCHEME_MOUSE) {
        aim_at_pointer(builder, context);
    } else if (actions->scheme == SCHEME_GAMEPAD) {
        aim_by_stick(builder, actions);
    } else {
        aim_by_keys(builder, actions, elapsed_s);
    }
    adjust_elevation(builder, actions);
    adjust_force(builder, actions, context, elapsed_s);

    const EntityView *own = view_find(context.view, context.view->own.body);
    const bool is_warden = own != NULL && (own->flags & ENTITY_WARDEN);
    if (is_warden) {
        builder->facing_deg = angle_turn_toward(before_deg, builder->facing_deg,
                                                context.view->tuning->warden_turn_rate * elapsed_s);
    }
    bool helped = builder->assisted && !is_warden && actions->scheme == SCHEME_GAMEPAD;
    float aim_deg = builder->facing_deg;
    Input input = {.buttons =
                       (uint16_t)with_use(buttons(builder, actions), actions, context, aim_deg)};
    input_set_move(&input, heading(builder, actions));
    input_set_aim(&input, helped ? aim_assist(context.view, context.body, aim_deg) : aim_deg);
    input_set_throw(&input, throw_force(builder, context.view->tuning), builder->elevation_deg);
    return input;
}

Vec2 input_builder_target(const InputBuilder *builder, Vec2 body)
{
    return vec2_add(body, vec2_from_angle(builder->reach_m, builder->facing_deg));
}
