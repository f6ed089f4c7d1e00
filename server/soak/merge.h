/* --merge: the results of many runs or hosts, from their reports' counts and histograms. */
#pragma once

#include "server/soak/command_line.h"
#include "server/soak/results.h"

/* Fills in fresh results, and whether the settings are of virtual runs. An error names the file. */
bool merge_reports(SoakSettings *settings, Results *results, Error *error);
