/* The round's story in the results: a map of everyone's routes, and a timeline. */
#pragma once

#include "client/hud/hud_context.h"

void story_draw(const HudContext *hud, Rect map_area, Rect timeline_area);
