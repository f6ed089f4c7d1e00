/* The settings, turned into what the match and the map loader take. */
#pragma once

#include "server/config/options.h"
#include "server/config/settings.h"
#include "server/config/values.h"
#include "server/maps/mapload.h"

typedef struct {
    MatchOptions options; /* With no hooks. Its text is the plan's own, or the settings'. */
    char name[SERVER_NAME_BYTES];
    RoundSetupText setups[MATCH_ROTATION_MAX];
} MatchPlan;

/* Release it with free(). */
MatchPlan *match_plan_create(const Settings *settings);

MapOptions match_plan_map_options(const Settings *settings);

/* Whether the name is `random:SIZE` or `empty:SIZE`. */
bool map_name_is_generated(const char *name);

/* Whether an earlier setup has the same map and mode. */
bool match_plan_repeats(const MatchPlan *plan, int index);

/* Loads one setup as the match would, and fails in the same words. */
bool match_plan_try(const MatchPlan *plan, const Settings *settings, int index, Error *error);

/* Warns of each map after the first that cannot be played, and of a setting that does nothing.
 * Only a thorough review makes the generated maps, which can take seconds. */
void match_plan_review(const MatchPlan *plan, const Settings *settings, bool thorough);
