/* A throw seen from the side, while it is aimed. */
#pragma once

#include "client/hud/hud_context.h"

void side_view_draw(const HudContext *hud);
