#include "shared/game/use.h"

float use_distance_m(const EntityView *thing, Vec2 user, float facing_deg)
{
    const bool is_spent = (thing->kind == KIND_SAFE && (thing->flags & ENTITY_OPEN)) ||
                          (kind_has(thing->kind, TRAIT_SHINES) && thing->health <= 0);
    if (!kind_has(thing->kind, TRAIT_USABLE) || is_spent ||
        !vec2_within(user, thing->position, TERRAIN_THING_SIZE_MAX_M)) {
        return INFINITY;
    }
    const bool is_box = kind_has(thing->kind, TRAIT_BOX);
    const Gap gap = turned_box_gap(
        turned_box_make(thing->position, is_box ? thing->size : vec2(0, 0), thing->facing_deg),
        user);
    /* What is underfoot is in front whichever way one looks. */
    const bool is_ahead = vec2_dot(gap.normal, vec2_from_angle(1, facing_deg)) < 0 ||
                          (!is_box && gap.distance < PLAYER_RADIUS_M);
    return is_ahead && gap.distance <= USE_REACH_M ? gap.distance : INFINITY;
}

const EntityView *use_target(const EntityView *things, int count, Vec2 user, float facing_deg)
{
    const EntityView *nearest = NULL;
    float nearest_m = INFINITY;
    for (int i = 0; i < count; i++) {
        const float distance_m = use_distance_m(&things[i], user, facing_deg);
        if (distance_m < nearest_m) {
            nearest = &things[i];
            nearest_m = distance_m;
        }
    }
    return nearest;
}

int door_opening_ticks(const Tuning *tuning, bool sneaking)
{
    return max_int(ticks_from_seconds(sneaking ? tuning->door_quiet_time : tuning->door_time), 1);
}

bool door_is_blocked_by(TurnedBox door, Circle body)
{
    return turned_box_gap(door, body.centre).distance < body.radius - 0.005F;
}
