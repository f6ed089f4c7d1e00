#include "shared/game/light.h"

#include "shared/vision/sight.h"

bool light_reaches(const Terrain *terrain, Cone light, Vec2 place)
{
    return cone_contains(light, place) && sight_is_clear(terrain, light.eye, place);
}

bool view_is_lit(const View *view, Vec2 place)
{
    for (int i = 0; view->round.is_dark && i < view->entity_count; i++) {
        const EntityView *light = &view->entities[i];
        if (light->range_m > 0 && vec2_within(light->position, place, light->range_m) &&
            light_is_on(light->kind, light->flags, light->state) &&
            light_reaches(view->terrain, entity_view_cone(light), place)) {
            return true;
        }
    }
    return !view->round.is_dark;
}
