/* Whether a player sees a thing, or could after the step that they may already have taken. */
#pragma once

#include "shared/sim/fog/fog_state.h"

typedef enum { ROOM_UNKNOWN, ROOM_FREE, ROOM_TIGHT } Room;

/* The places that a viewer may be looking from. */
typedef struct {
    Vec2 centre;
    float margin_m;
    bool open; /* The dead still know what is nearby, but see nobody. */
    Room room; /* To step aside in. Looked up when first needed. */
} Eye;

Eye eye_of(const World *world, int seat, float margin_m);

/* For an open eye, and a target within its sight and margin. */
bool eye_sees(const World *world, Eye *eye, Presence *presence, Vec2 target);
