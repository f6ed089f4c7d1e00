/* What would stop the server, found before any file is created or changed. Start-up and
 * --check-config both run it, so they refuse alike. A port or an admin socket that is in use
 * passes, because a config is checked while its server runs. */
#pragma once

#include "server/config/match_config.h"

/* All but whether the first map can be played, which the match finds out as it loads it. */
bool preflight_hosting(const ServerSettings *settings, const MatchConfig *plan, Error *error);

/* Whether --picture would replace a file that the check of the map or the server needs. */
bool preflight_picture(const ServerSettings *settings, Error *error);
