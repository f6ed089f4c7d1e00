#include "shared/bot/pilot.h"

#include <stddef.h>

bool pilot_is_teammate(const Pilot *pilot, const EntityView *sighting)
{
    return sighting->kind == KIND_PLAYER && sighting->id != pilot->view->own.body &&
           view_is_friendly(pilot->view, sighting);
}

const EntityView *pilot_nearest(const Pilot *pilot, SightingFilter *filter)
{
    const EntityView *nearest = NULL;
    float nearest_squared = INFINITY;
    for (int i = 0; i < pilot->view->entity_count; i++) {
        const EntityView *sighting = &pilot->view->entities[i];
        float squared = vec2_distance_squared(pilot->position, sighting->position);
        if (squared < nearest_squared && sighting->id != pilot->view->own.body &&
            filter(pilot, sighting)) {
            nearest = sighting;
            nearest_squared = squared;
        }
    }
    return nearest;
}
