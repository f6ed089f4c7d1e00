/* A player's mark for their team. What it is put on says what it asks for. */
#pragma once

#include "shared/sim/core/state.h"

/* Replaces the seat's last. */
void ping_place(World *world, int seat, Vec2 position);
