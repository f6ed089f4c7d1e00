/* The artillery modes' volley clock, and the cannon's settings. */
#pragma once

#include "client/hud/hud_context.h"

void volley_clock_draw(const HudContext *hud);
void cannon_panel_draw(const HudContext *hud);
