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
} MatchConfig;

/* Release it with free(). */
MatchConfig *match_config_create(const ServerSettings *settings);

void match_config_choose_name(const ServerSettings *settings, char name[SERVER_NAME_BYTES]);

MapOptions match_config_map_options(const ServerSettings *settings);

/* Whether the name is `random:SIZE` or `empty:SIZE`. */
bool map_name_is_generated(const char *name);

/* Whether an earlier setup has the same map and mode. */
bool match_config_repeats(const MatchConfig *plan, int index);

/* Loads one setup as the match would, and fails in the same words. */
bool match_config_try(const MatchConfig *plan, const ServerSettings *settings, int index,
                      Error *error);

/* Warns of each map after the first that cannot be played, and of a setting that does nothing.
 * Only a thorough review makes the generated maps, which can take seconds. */
void match_config_review(const MatchConfig *plan, const ServerSettings *settings, bool thorough);
