/* The use button's reach, and a door's timing. The server and a predicting client share both. */
#pragma once

#include "shared/game/view.h"

#define USE_REACH_M 1.2F

/* How far the thing's surface is from a user who faces that way, or INFINITY if the use button
 * would not work it. */
float use_distance_m(const EntityView *thing, Vec2 user, float facing_deg);

/* The nearest that it would work, or NULL. */
const EntityView *use_target(const EntityView *things, int count, Vec2 user, float facing_deg);

/* Of a door that starts to open now. */
int door_opening_ticks(const Tuning *tuning, bool sneaking);

/* Whether a body stands where the door would shut. */
bool door_is_blocked_by(TurnedBox door, Circle body);
