/* The state of the round: the clock and the score, the banner, the wind, and whom a spectator
 * follows. */
#pragma once

#include "client/hud/hud_context.h"

void clock_draw(const HudContext *hud);
void banner_draw(const HudContext *hud);
void wind_draw(const HudContext *hud);
void spectator_draw(const HudContext *hud);
