/* All the bots of one run: their ramp-up, and the decision of when the run is over. It has no clock
 * of its own. */
#pragma once

#include "server/soak/bot_client.h"

typedef struct LoadGenerator LoadGenerator;

/* Starts every bot's join. NULL if their sockets cannot be opened. */
LoadGenerator *load_generator_create(const Scenario *scenario, LoadTarget target, Results *results,
                                     uint64_t now_ns, Error *error);

/* The bots leave the match. */
void load_generator_destroy(LoadGenerator *load);

/* Once a tick, give each bot its frame, and then end the frame. */
void load_generator_step_bot(LoadGenerator *load, int bot, uint64_t now_ns);
void load_generator_end_frame(LoadGenerator *load, uint64_t now_ns);

/* Cuts the run short, for this cause. It is done once the server and every bot have shown that they
 * are still in the match, or have failed to. NULL does nothing. */
void load_generator_stop(LoadGenerator *load, const char *cause);

bool load_generator_is_done(const LoadGenerator *load);

/* Every bot has played, or has failed. */
bool load_generator_has_ramped_up(const LoadGenerator *load);

/* From the first snapshot that any bot received to the last. */
double load_generator_elapsed_s(const LoadGenerator *load);

/* NULL if that bot's link has none. */
FaultProxy *load_generator_relay(const LoadGenerator *load, int bot);
