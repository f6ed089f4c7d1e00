/* Players coming, going and choosing sides. The calls that hosts make are in world.h. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Whether that number is a seat whose player is here. */
bool seat_is_playing(const World *world, int seat);
int seats_playing(const World *world);

/* With those who are away, who may only be loading the map. */
int seats_taken(const World *world);

/* Puts everyone on the side that the mode calls for. */
void seats_deal_teams(World *world);
