#include "client/input/aim_assist.h"

#include <math.h>

#include "shared/math/angle.h"
#include "shared/vision/sight.h"

#define STRONGEST_PULL 0.7F

static bool is_target(const View *view, Vec2 eye, const EntityView *sighting)
{
    bool rival = sighting->kind == KIND_PLAYER && !view_is_friendly(view, sighting);
    bool foe = rival || sighting->kind == KIND_DUMMY || kind_is_creature(sighting->kind);
    return foe && !(sighting->flags & ENTITY_DOWNED) &&
           vec2_within(eye, sighting->position, view->tuning->blaster_reach) &&
           sight_is_clear(view->terrain, eye, sighting->position);
}

float aim_assist(const View *view, Vec2 eye, float aim_deg)
{
    float nearest_deg = AIM_ASSIST_REACH_DEG;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *sighting = &view->entities[i];
        float off_deg = angle_difference(aim_deg, vec2_angle(vec2_sub(sighting->position, eye)));
        if (fabsf(off_deg) < fabsf(nearest_deg) && is_target(view, eye, sighting)) {
            nearest_deg = off_deg;
        }
    }
    float closeness = 1 - fabsf(nearest_deg) / AIM_ASSIST_REACH_DEG;
    return angle_wrap(aim_deg + nearest_deg * STRONGEST_PULL * sqrtf(closeness));
}
