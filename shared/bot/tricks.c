#include "shared/bot/tricks.h"

#include <stddef.h>

#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

enum {
    LURE_DIRECTIONS = 10
};

static const float LURE_AGAIN_S = 7;
static const float LURE_RETRY_S = 0.5f;
static const float LURE_CLEARANCE_M = 6;

/* How far the spot is from every teammate, and from each waypoint of the route. */
static float clearance_of(const Mind *mind, Vec2 spot)
{
    const View *view = mind->view;
    const Path *path = &mind->memory.route.path;
    float clearance = mind_distance_to(mind, spot);
    for (int i = path->cursor; i < path->count; i++) {
        clearance = minf(clearance, vec2_distance(path->points[i], spot));
    }
    for (int i = 0; i < view->sighting_count; i++) {
        if (mind_is_teammate(mind, &view->sightings[i])) {
            clearance = minf(clearance, vec2_distance(view->sightings[i].position, spot));
        }
    }
    return clearance;
}

bool tricks_lure(Mind *mind, const Sighting *creature)
{
    const View *view = mind->view;
    bool would_come = (creature->kind == KIND_GUARD || creature->kind == KIND_TROLL) &&
                      creature->state != AWARENESS_CHASE;
    if (!would_come || !mind_is_due(mind, mind->memory.lure_tick)) {
        return false;
    }
    Vec2 best = creature->position;
    float best_clearance = 0;
    float first_deg = rng_range(&mind->rng, 0, 360);
    for (int i = 0; i < LURE_DIRECTIONS; i++) {
        Vec2 spot = vec2_mount(creature->position, first_deg + (float)i * 360 / LURE_DIRECTIONS,
                               vec2(0.8f * view->tuning->decoy_noise, 0));
        float clearance = clearance_of(mind, spot);
        if (clearance > best_clearance &&
            terrain_depth(view->terrain, (Circle){spot, 0.5f}, 0) == 0) {
            best = spot;
            best_clearance = clearance;
        }
    }
    bool thrown = best_clearance >= LURE_CLEARANCE_M && throwing_lob(mind, WEAPON_DECOY, best);
    mind->memory.lure_tick = mind_tick_after(mind, thrown ? LURE_AGAIN_S : LURE_RETRY_S);
    return thrown;
}

static bool has_back_turned(const Mind *mind, const Sighting *guard)
{
    if (guard->kind != KIND_GUARD || guard->flags & ENTITY_IN_SQUAD ||
        awareness_is_alert(guard->state)) {
        return false;
    }
    float thrust_deg = vec2_angle(vec2_sub(guard->position, mind->position));
    return fabsf(angle_difference(guard->facing_deg, thrust_deg)) <
           0.4f * mind->view->tuning->sword_back_arc;
}

bool tricks_backstab(Mind *mind, float within_m)
{
    const Sighting *guard = mind_nearest(mind, has_back_turned);
    if (guard == NULL || mind_distance_to(mind, guard->position) > within_m ||
        !terrain_can_walk(mind->view->terrain, mind_body(mind), guard->position)) {
        return false;
    }
    navigation_walk(mind, vec2_direction(mind->position, guard->position));
    mind_face(mind, guard->position);
    mind_press(mind, BUTTON_SNEAK);
    if (mind_distance_to(mind, guard->position) < mind->view->tuning->sword_reach) {
        mind_press(mind, BUTTON_WEAPON(WEAPON_SWORD));
    }
    return true;
}
