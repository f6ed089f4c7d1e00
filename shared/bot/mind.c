#include "shared/bot/mind.h"

#include <stddef.h>

bool mind_is_teammate(const Mind *mind, const Sighting *sighting)
{
    return sighting->kind == KIND_PLAYER && sighting->id != mind->view->own.body &&
           view_is_friendly(mind->view, sighting);
}

const Sighting *mind_nearest(const Mind *mind, SightingFilter *filter)
{
    const Sighting *nearest = NULL;
    float nearest_squared = INFINITY;
    for (int i = 0; i < mind->view->sighting_count; i++) {
        const Sighting *sighting = &mind->view->sightings[i];
        float squared = vec2_distance_squared(mind->position, sighting->position);
        if (squared < nearest_squared && sighting->id != mind->view->own.body &&
            filter(mind, sighting)) {
            nearest = sighting;
            nearest_squared = squared;
        }
    }
    return nearest;
}
