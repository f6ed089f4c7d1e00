/* The lobby's part of the HUD: what comes next, who is ready, and its two buttons. */
#pragma once

#include "client/hud/hud_context.h"

void lobby_draw(const HudContext *hud);

/* It shows whether the viewer is ready. */
void ready_button_draw(const HudContext *hud, Rect area, const char *label);
