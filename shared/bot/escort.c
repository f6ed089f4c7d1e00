#include "shared/bot/escort.h"

#include <stddef.h>

/* It sets off at the one distance and stops at the other, so that it does not shuffle. */
static const float FOLLOW_FROM_M = 4.5F;
static const float FOLLOW_TO_M = 2.2F;
static const float FOLLOW_SPREAD_M = 0.6F;
static const float PING_MARKS_M = 2.5F;
static const float TREASURE_BERTH_M = 1.6F;

static bool is_person(const Pilot *pilot, const EntityView *sighting)
{
    const PlayerInfo *standing = view_player_info(pilot->view, sighting->seat);
    return pilot_is_teammate(pilot, sighting) && standing != NULL && !standing->bot;
}

const EntityView *escort_leader(const Pilot *pilot)
{
    bool escorts = pilot->companion && pilot->view->round.mode == MODE_HEIST;
    return escorts ? pilot_nearest(pilot, is_person) : NULL;
}

/* A ping is for one companion: the nearest whose hands are free. */
static bool is_ping_for_it(const Pilot *pilot, const EntityView *ping)
{
    if (ping->kind != KIND_PING) {
        return false;
    }
    float own_m = pilot_distance_to(pilot, ping->position);
    for (int i = 0; i < pilot->view->entity_count; i++) {
        const EntityView *other = &pilot->view->entities[i];
        if (pilot_is_teammate(pilot, other) && !is_person(pilot, other) &&
            !(other->flags & (ENTITY_CARRYING | ENTITY_DOWNED)) &&
            vec2_distance(other->position, ping->position) < own_m) {
            return false;
        }
    }
    return true;
}

static const EntityView *treasure_marked_by(const View *view, const EntityView *ping)
{
    const EntityView *nearest = NULL;
    float nearest_m = PING_MARKS_M;
    for (int i = 0; i < view->entity_count; i++) {
        float distance = vec2_distance(view->entities[i].position, ping->position);
        if (view->entities[i].kind == KIND_TREASURE && distance < nearest_m) {
            nearest = &view->entities[i];
            nearest_m = distance;
        }
    }
    return nearest;
}

Task escort_task(Pilot *pilot, const EntityView *leader)
{
    Memory *memory = &pilot->memory;
    const EntityView *ping = pilot_nearest(pilot, is_ping_for_it);
    /* An order outlasts its ping. */
    const EntityView *treasure = view_find(pilot->view, memory->ordered_treasure);
    if (treasure == NULL && ping != NULL) {
        treasure = treasure_marked_by(pilot->view, ping);
    }
    if (treasure != NULL) {
        memory->ordered_treasure = treasure->id;
        return (Task){.goal = treasure->position};
    }
    if (ping != NULL) {
        return (Task){.goal = ping->position};
    }
    float gap_m = pilot_distance_to(pilot, leader->position) -
                  FOLLOW_SPREAD_M * (float)(pilot->view->seat % 4);
    bool cut_off =
        terrain_ray(pilot->view->terrain, pilot->position, leader->position, RAY_SIGHT).hit;
    memory->following = cut_off || gap_m > (memory->following ? FOLLOW_TO_M : FOLLOW_FROM_M);
    return (Task){!memory->following, leader->position};
}

static bool is_forbidden_treasure(const Pilot *pilot, const EntityView *sighting)
{
    return sighting->kind == KIND_TREASURE && sighting->id != pilot->memory.ordered_treasure;
}

void escort_spare_treasure(Pilot *pilot)
{
    if (escort_leader(pilot) == NULL || pilot_is_carrying(pilot)) {
        return;
    }
    const EntityView *treasure = pilot_nearest(pilot, is_forbidden_treasure);
    if (treasure == NULL || pilot_distance_to(pilot, treasure->position) > TREASURE_BERTH_M) {
        return;
    }
    Vec2 toward = vec2_direction(pilot->position, treasure->position);
    Vec2 step = vec2_to_frame(input_move(pilot->input), toward);
    if (step.x > 0) {
        input_set_move(&pilot->input, vec2_from_frame(vec2(-0.2F, copysignf(1, step.y)), toward));
    }
}
