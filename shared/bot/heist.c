#include "shared/bot/heist.h"

#include <stddef.h>

#include "shared/bot/navigation.h"

static bool is_treasure(const Mind *mind, const Sighting *sighting)
{
    (void)mind;
    return sighting->kind == KIND_TREASURE;
}

static Vec2 nearest_exit(const Mind *mind)
{
    const Map *map = mind->view->map;
    Vec2 nearest = mind->position;
    float nearest_m = INFINITY;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (object->role == MAP_EXIT && mind_distance_to(mind, object->position) < nearest_m) {
            nearest = object->position;
            nearest_m = mind_distance_to(mind, nearest);
        }
    }
    return nearest;
}

Vec2 heist_goal(Mind *mind)
{
    if (mind_is_carrying(mind)) {
        return nearest_exit(mind);
    }
    const Sighting *treasure = mind_nearest(mind, is_treasure);
    return treasure != NULL ? treasure->position : navigation_roam_goal(mind);
}
