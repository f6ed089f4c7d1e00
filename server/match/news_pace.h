/* How soon a client hears what befalls others. Such news comes faster as the crowd grows, and goes
 * to more of them, so unpaced it would cost the square of the crowd. */
#pragma once

#include "shared/base/rate_limiter.h"
#include "shared/game/scoreboard.h"
#include "shared/math/scalar.h"

enum {
    CLIENTS_PER_TICK_OF_BATCHING = 32,
    BATCHING_MAX_TICKS = TICK_HZ / 4,
    /* Among more, nobody could read every death and score as it came. */
    FULL_NEWS_CLIENTS_MAX = 128,
    TALLIES_PER_TICK = 2,
};

typedef struct {
    uint64_t due_ns; /* It may wait for company until then, as every packet is acknowledged. */
    bool tells_unseen_deaths;
    Tick tick;
    int tally_period_ticks; /* Seats take turns to have their tallies told. */
} NewsPace;

static inline NewsPace news_pace(int clients, bool is_in_play, Tick tick, uint64_t now_ns)
{
    const int ticks = min_int(clients / CLIENTS_PER_TICK_OF_BATCHING, BATCHING_MAX_TICKS);
    const bool is_full = clients <= FULL_NEWS_CLIENTS_MAX || !is_in_play;
    return (NewsPace){now_ns + (uint64_t)ticks * (SECOND_NS / TICK_HZ), is_full, tick,
                      is_full ? 1 : clients / TALLIES_PER_TICK};
}

static inline bool news_pace_tells_tally(NewsPace pace, int seat)
{
    return (pace.tick + (Tick)seat) % (Tick)pace.tally_period_ticks == 0;
}
