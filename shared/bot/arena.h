/* Playing deathmatch and teams. */
#pragma once

#include "shared/bot/pilot.h"

/* Fights the nearest rival, or a creature that hunts it, and otherwise looks for a fight. */
void arena_play(Pilot *pilot);
