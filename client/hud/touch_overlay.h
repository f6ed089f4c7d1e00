/* The sticks and buttons that fingers use. */
#pragma once

#include "client/hud/hud_context.h"

void touch_controls_draw(const HudContext *hud);

/* The buttons for the menu, the chat and the scores. */
void touch_menu_draw(const HudContext *hud);
