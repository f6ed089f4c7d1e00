/* A bot beside people in a heist. The people are the heroes: it revives, obeys and follows. */
#pragma once

#include "shared/bot/agent.h"

/* The nearest person on its team. NULL if there is none, or the bot is not a companion. */
const EntityView *companion_leader(const Agent *agent);

void companion_think(Agent *agent, const EntityView *leader);
