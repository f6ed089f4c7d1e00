/* Keeping a person company in a heist. The person is the hero. */
#pragma once

#include "shared/bot/heist.h"

/* The nearest person on its team. NULL if there is none, or the bot is not a companion. */
const EntityView *escort_leader(const Pilot *pilot);

/* Fetches a pinged treasure, goes to a pinged place, or else stays a few steps behind. */
Task escort_task(Pilot *pilot, const EntityView *leader);

/* Bends a companion's step round any treasure that it was not sent for. */
void escort_spare_treasure(Pilot *pilot);
