/* All the bots of one run, and the judgement of when it is over. It has no clock of its own. */
#pragma once

#include "server/soak/plan/plan.h"
#include "server/soak/report/results.h"
#include "server/soak/troupe/uplink.h"

#define NS_PER_S UINT64_C(1000000000)

typedef struct Troupe Troupe;

/* Starts every bot's join. NULL if their sockets cannot be opened. */
Troupe *troupe_create(const Plan *plan, Route route, Results *results, uint64_t now_ns,
                      Error *error);

/* The bots leave the match. */
void troupe_destroy(Troupe *troupe);

/* Once a tick, give each bot its frame, and then review them all. */
void troupe_play(Troupe *troupe, int bot, uint64_t now_ns);
void troupe_review(Troupe *troupe, uint64_t now_ns);

/* Cuts the run short, for this cause. It is done once the server and every bot have shown that they
 * are still in the match, or have failed to. NULL does nothing. */
void troupe_stop(Troupe *troupe, const char *cause);

bool troupe_is_done(const Troupe *troupe);

/* Every bot has played, or has failed. */
bool troupe_has_settled(const Troupe *troupe);

/* From the first snapshot that any bot received to the last. */
double troupe_elapsed_s(const Troupe *troupe);

/* NULL if that bot's link has none. */
Relay *troupe_relay(const Troupe *troupe, int bot);
