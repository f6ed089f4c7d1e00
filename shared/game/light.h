/* Light, and how far it lets a cone see. The server, the renderer and bots all ask here. */
#pragma once

#include "shared/game/view.h"
#include "shared/vision/cone.h"

/* Whether the entity's cone is light just now. */
static inline bool light_is_on(EntityKind kind, unsigned flags, AwarenessState state)
{
    return kind_has(kind, TRAIT_SHINES) ? !(flags & ENTITY_OFF)
                                        : kind_info(kind)->has_torch && state == AWARENESS_CHASE;
}

/* Whatever stops sight stops light. */
bool light_reaches(const Terrain *terrain, Cone light, Vec2 place);

/* Whether a watcher sees that far even in the dark. */
static inline bool light_is_needless(const Tuning *tuning, Cone watcher, Vec2 place)
{
    return cone_is_near(watcher, tuning->dark_sight, place);
}

static inline Cone entity_view_cone(const EntityView *entity)
{
    return cone_make(entity->position, entity->facing_deg, entity->fov_deg, entity->range_m);
}

/* Always true on a map that is not dark. */
bool view_is_lit(const View *view, Vec2 place);
