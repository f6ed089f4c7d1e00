/* Lines of text that come and go: the chat, and the feed of who did what to whom. */
#pragma once

#include "client/hud/hud_context.h"

void chat_draw(const HudContext *hud);
void feed_draw(const HudContext *hud);
