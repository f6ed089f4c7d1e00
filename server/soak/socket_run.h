/* One run on real sockets, against a server that it starts or the one at --connect. */
#pragma once

#include "server/soak/progress.h"
#include "server/soak/server_process.h"

bool socket_run_play(const Scenario *scenario, const RunFiles *files, Results *results,
                     Progress *progress, Error *error);
