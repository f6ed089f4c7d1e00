/* The evening's results: each round's, and the standings over all of them. Players are told apart
 * by name. */
#pragma once

#include <jansson.h>

#include "shared/platform/buffer.h"
#include "shared/sim/world.h"

enum {
    RESULTS_ROWS_MAX = 10000, /* Past this the oldest rounds go, but stay in the standings. */
    RESULTS_NAMES_MAX = 4096, /* In the standings, and among one round's leavers. */
};

typedef struct {
    json_t *rounds;
    size_t row_count;
    json_t *standings; /* By name, as are the next three. */
    json_t *leavers;
    json_t *player_kills;
    json_t *creature_kills;
    Tick start_tick;
    bool is_under_way;
} Results;

Results results_make(void);
void results_release(Results *results);

/* After each step. Returns the result of a round that it ended, or NULL. It is borrowed. */
json_t *results_follow(Results *results, const World *world);

/* Ends the round as it stands. */
json_t *results_end_round(Results *results, const World *world);

void results_note_leaver(Results *results, const World *world, int seat);

void results_write_json(const Results *results, Buffer *out);
void results_write_csv(const Results *results, Buffer *out);
void results_write_table(const Results *results, Buffer *out);
