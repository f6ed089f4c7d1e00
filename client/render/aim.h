/* What the player's hands are doing, for the arc, the crosshair and the side view. */
#pragma once

#include "shared/game/input.h"

typedef struct {
    bool active;       /* False for a spectator, on autopilot and under a menu. */
    Input input;       /* The latest: its aim, force and elevation are previewed. */
    WeaponId throwing; /* The weapon whose throw is being aimed, or WEAPON_NONE. */
    Vec2 cursor;       /* In metres. The crosshair is drawn here, so hide the system's pointer. */
} Aim;
