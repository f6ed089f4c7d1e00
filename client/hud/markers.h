/* Pointers to what matters and is off screen: treasure, the exit, pings and fallen teammates. */
#pragma once

#include "client/hud/hud_context.h"

void markers_draw(const HudContext *hud);
