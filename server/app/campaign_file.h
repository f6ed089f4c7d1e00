/* The campaign's stars on disk: JSON, with a list of the stars' names under each heist's. */
#pragma once

#include "server/match/match_types.h"

/* A missing file is a new campaign, and is written at once. A damaged one is left as it is. */
bool campaign_file_open(const char *path, Campaign *campaign, Error *error);

/* Off the tick, and atomically. A failure is logged. `path` must outlive the job. */
void campaign_file_save(const char *path, const Campaign *campaign, MatchWorker worker);
