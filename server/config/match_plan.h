/* The settings, turned into what the match and the map loader take. */
#pragma once

#include "server/config/settings.h"
#include "server/config/values.h"
#include "server/mapload/mapload.h"

typedef struct {
    MatchOptions options; /* With no hooks. Its text is the plan's own, or the settings'. */
    char name[SERVER_NAME_BYTES];
    StageText stages[MATCH_ROTATION_MAX];
} MatchPlan;

/* Release it with free(). */
MatchPlan *match_plan_create(const Settings *settings);

MapOptions match_plan_map_options(const Settings *settings);

/* Warns of each map from that index on that cannot be played, and of a setting that does nothing.
 */
void match_plan_review(const MatchPlan *plan, const Settings *settings, int first_untried);
