#include "shared/bot/tricks.h"

#include <stddef.h>

#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

enum { LURE_DIRECTIONS = 10 };

static const float LURE_AGAIN_S = 7;
static const float LURE_RETRY_S = 0.5F;
static const float LURE_CLEARANCE_M = 6;

/* How far the spot is from every teammate, and from each waypoint of the route. */
static float clearance_of(const Pilot *pilot, Vec2 spot)
{
    const View *view = pilot->view;
    const Path *path = &pilot->memory.route.path;
    float clearance = pilot_distance_to(pilot, spot);
    for (int i = path->cursor; i < path->count; i++) {
        clearance = minf(clearance, vec2_distance(path->points[i], spot));
    }
    for (int i = 0; i < view->entity_count; i++) {
        if (pilot_is_teammate(pilot, &view->entities[i])) {
            clearance = minf(clearance, vec2_distance(view->entities[i].position, spot));
        }
    }
    return clearance;
}

bool tricks_lure(Pilot *pilot, const EntityView *creature)
{
    const View *view = pilot->view;
    bool would_come = kind_investigates(creature->kind) && creature->state != AWARENESS_CHASE;
    if (!would_come || !pilot_is_due(pilot, pilot->memory.lure_tick)) {
        return false;
    }
    Vec2 best = creature->position;
    float best_clearance = 0;
    float first_deg = rng_range(&pilot->rng, 0, 360);
    for (int i = 0; i < LURE_DIRECTIONS; i++) {
        Vec2 spot = vec2_mount(creature->position, first_deg + (float)i * 360 / LURE_DIRECTIONS,
                               vec2(0.8F * view->tuning->decoy_noise, 0));
        float clearance = clearance_of(pilot, spot);
        if (clearance > best_clearance &&
            terrain_depth(view->terrain, (Circle){spot, 0.5F}, 0) == 0) {
            best = spot;
            best_clearance = clearance;
        }
    }
    bool thrown = best_clearance >= LURE_CLEARANCE_M && throwing_lob(pilot, WEAPON_DECOY, best);
    pilot->memory.lure_tick = pilot_tick_after(pilot, thrown ? LURE_AGAIN_S : LURE_RETRY_S);
    return thrown;
}

static bool has_back_turned(const Pilot *pilot, const EntityView *victim)
{
    if (!kind_is_stabbed_if_calm(victim->kind) || victim->flags & ENTITY_IN_SQUAD ||
        awareness_is_alert(victim->state)) {
        return false;
    }
    float thrust_deg = vec2_angle(vec2_sub(victim->position, pilot->position));
    return fabsf(angle_difference(victim->facing_deg, thrust_deg)) <
           0.4F * pilot->view->tuning->sword_back_arc;
}

bool tricks_backstab(Pilot *pilot, float within_m)
{
    const EntityView *victim = pilot_nearest(pilot, has_back_turned);
    if (victim == NULL || pilot_distance_to(pilot, victim->position) > within_m ||
        !terrain_can_walk(pilot->view->terrain, pilot_body(pilot), victim->position)) {
        return false;
    }
    navigation_walk(pilot, vec2_direction(pilot->position, victim->position));
    pilot_face(pilot, victim->position);
    pilot_press(pilot, BUTTON_SNEAK);
    if (pilot_distance_to(pilot, victim->position) < pilot->view->tuning->sword_reach) {
        pilot_press(pilot, BUTTON_WEAPON(WEAPON_SWORD));
    }
    return true;
}
