#include "shared/bot/escort.h"

#include <stddef.h>

/* It sets off at the one distance and stops at the other, so that it does not shuffle. */
static const float FOLLOW_FROM_M = 4.5f;
static const float FOLLOW_TO_M = 2.2f;
static const float FOLLOW_SPREAD_M = 0.6f;
static const float PING_MARKS_M = 2.5f;
static const float TREASURE_BERTH_M = 1.6f;

static bool is_person(const Mind *mind, const Sighting *sighting)
{
    const Standing *standing = view_standing(mind->view, sighting->seat);
    return mind_is_teammate(mind, sighting) && standing != NULL && !standing->bot;
}

const Sighting *escort_leader(const Mind *mind)
{
    bool escorts = mind->companion && mind->view->round.mode == MODE_HEIST;
    return escorts ? mind_nearest(mind, is_person) : NULL;
}

/* A ping is for one companion: the nearest whose hands are free. */
static bool is_ping_for_it(const Mind *mind, const Sighting *ping)
{
    if (ping->kind != KIND_PING) {
        return false;
    }
    float own_m = mind_distance_to(mind, ping->position);
    for (int i = 0; i < mind->view->sighting_count; i++) {
        const Sighting *other = &mind->view->sightings[i];
        if (mind_is_teammate(mind, other) && !is_person(mind, other) &&
            !(other->flags & (ENTITY_CARRYING | ENTITY_DOWNED)) &&
            vec2_distance(other->position, ping->position) < own_m) {
            return false;
        }
    }
    return true;
}

static const Sighting *treasure_marked_by(const View *view, const Sighting *ping)
{
    const Sighting *nearest = NULL;
    float nearest_m = PING_MARKS_M;
    for (int i = 0; i < view->sighting_count; i++) {
        float distance = vec2_distance(view->sightings[i].position, ping->position);
        if (view->sightings[i].kind == KIND_TREASURE && distance < nearest_m) {
            nearest = &view->sightings[i];
            nearest_m = distance;
        }
    }
    return nearest;
}

Task escort_task(Mind *mind, const Sighting *leader)
{
    Memory *memory = &mind->memory;
    const Sighting *ping = mind_nearest(mind, is_ping_for_it);
    /* An order outlasts its ping. */
    const Sighting *treasure = view_find(mind->view, memory->ordered_treasure);
    if (treasure == NULL && ping != NULL) {
        treasure = treasure_marked_by(mind->view, ping);
    }
    if (treasure != NULL) {
        memory->ordered_treasure = treasure->id;
        return (Task){.goal = treasure->position};
    }
    if (ping != NULL) {
        return (Task){.goal = ping->position};
    }
    float gap_m =
        mind_distance_to(mind, leader->position) - FOLLOW_SPREAD_M * (float)(mind->view->seat % 4);
    bool cut_off =
        terrain_ray(mind->view->terrain, mind->position, leader->position, RAY_SIGHT).hit;
    memory->following = cut_off || gap_m > (memory->following ? FOLLOW_TO_M : FOLLOW_FROM_M);
    return (Task){!memory->following, leader->position};
}

static bool is_forbidden_treasure(const Mind *mind, const Sighting *sighting)
{
    return sighting->kind == KIND_TREASURE && sighting->id != mind->memory.ordered_treasure;
}

void escort_spare_treasure(Mind *mind)
{
    if (escort_leader(mind) == NULL || mind_is_carrying(mind)) {
        return;
    }
    const Sighting *treasure = mind_nearest(mind, is_forbidden_treasure);
    if (treasure == NULL || mind_distance_to(mind, treasure->position) > TREASURE_BERTH_M) {
        return;
    }
    Vec2 toward = vec2_direction(mind->position, treasure->position);
    Vec2 step = vec2_to_frame(input_move(mind->input), toward);
    if (step.x > 0) {
        input_set_move(&mind->input, vec2_from_frame(vec2(-0.2f, copysignf(1, step.y)), toward));
    }
}
