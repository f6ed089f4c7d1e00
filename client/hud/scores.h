/* The table of players, during a round and after it, and the vote for the next. */
#pragma once

#include "client/hud/hud_context.h"

void scoreboard_draw(const HudContext *hud);
void results_draw(const HudContext *hud);
void ballot_draw(const HudContext *hud);

/* As many of the best players as fit. Unless it `fills_area`, its panel ends with them. */
void standings_draw(const HudContext *hud, Rect area, bool fills_area);
