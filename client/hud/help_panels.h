/* What teaches a newcomer: a hint for each control, tips, and the mode's objectives. */
#pragma once

#include "client/hud/hud_context.h"

bool hint_offers_team_switch(const View *view);
void hint_draw(const HudContext *hud);
void objectives_draw(const HudContext *hud);
