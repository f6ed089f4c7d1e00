/* The choices for a match of your own. */
#pragma once

#include "client/app/app.h"

void host_screen_open(App *app);

/* Hosts the campaign, from where this player left it. */
void campaign_start(App *app);
