/* What a player can see. The server's fog, the renderer and the replay all ask here. */
#pragma once

#include "shared/game/view.h"
#include "shared/vision/cone.h"

/* The most that the fog allows an eye. */
#define FOG_MARGIN_MAX_M 1.5F

typedef enum { CACHED_NOTHING, CACHED_NO, CACHED_YES } CachedAnswer;

/* A place that a player looks from: their body, or anything else that sees for them. */
typedef struct {
    const Terrain *terrain;
    const Tuning *tuning;
    Vec2 centre;
    float margin_m;     /* It also sees what it could after a step this long. */
    uint8_t is_cramped; /* A CachedAnswer: whether a wall is within that step. */
    bool is_torch; /* A warden's: it sees only inside a cone and close by, and has no margin. */
    float facing_deg;
} Eye;

/* All round, to the tuned range, and past no wall or crate. A bush hides a body, but not a
 * projectile. `in_bush` is a CachedAnswer that all who look at one target may share, or NULL. */
bool eye_sees(Eye *eye, Vec2 target, bool is_body, uint8_t *in_bush);

/* Whether a camera that is on shows the place to the wardens. */
bool camera_shows(const Terrain *terrain, const Tuning *tuning, Cone camera, Vec2 target);

/* Whether the viewer's body, or a teammate's, sees the place. A warden has only their own torch,
 * and the cameras. */
bool view_team_sees(const View *view, Vec2 target, bool is_body);

/* Whether the viewer may be shown an entity of a View that holds too much: a recording's, or one
 * with the server's margin. What is RELEVANT_NEARBY always may. */
bool view_shows(const View *view, const EntityView *entity);

/* The field by which an entity of that kind names a player, and which is blank for a viewer who is
 * not sent that player's body. FIELD_COUNT if it has none. */
EntityField fog_naming_field(EntityKind kind);
