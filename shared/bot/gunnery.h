/* Playing in volleys: a step aside, a lob worked out for the wind, and a miss to suit its skill. */
#pragma once

#include "shared/bot/agent.h"

void gunnery_think(Agent *agent, bool reads_wind);
