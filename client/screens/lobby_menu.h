/* What a player chooses in the lobby: their colour and team, and as host or voter, the next round.
 */
#pragma once

#include "client/app/app.h"

/* Needs a view of the match. */
void lobby_screen_open(App *app);
