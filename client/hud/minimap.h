/* The whole of a small map, or the part of a large one that is round the camera. */
#pragma once

#include "client/hud/hud_context.h"

void minimap_draw(const HudContext *hud);
