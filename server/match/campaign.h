/* The stars that a crew has won in the campaign's heists, and so which they may play. */
#pragma once

#include "shared/game/map/catalogue.h"
#include "shared/sim/world.h"

/* All zero is a new campaign. */
typedef struct {
    unsigned stars[CAMPAIGN_CHAPTERS]; /* Star bits, kept from every attempt. */
} Campaign;

/* Takes in a round that has just ended on the map of that name. True if it won a new star. */
bool campaign_record(Campaign *campaign, const char *map, const Round *round);

/* The first heist that is not finished, or else the first with the fewest stars. */
const char *campaign_next(const Campaign *campaign);

/* The finished heist that comes before this one, going round. This one if there is no other. */
const char *campaign_earlier(const Campaign *campaign, const char *map);

int campaign_star_count(const Campaign *campaign);
