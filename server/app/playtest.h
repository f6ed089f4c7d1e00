/* `--heat`: bots play the checked map as fast as the processor goes, with no network. */
#pragma once

#include "server/config/options.h"
#include "server/maps/map_report.h"

/* Fills the report's heat. The map must be playable. */
bool playtest_run(const ServerSettings *settings, MapReport *report, Error *error);
