/* The last few seconds of a connection's statistics, for the net graph. */
#pragma once

#include "protocol/session/session.h"

enum { NET_HISTORY_SAMPLES = 48 };

typedef enum {
    NET_PING_MS,
    NET_LOSS_PERCENT,
    NET_DOWN_KB_S,
    NET_UP_KB_S,
    NET_DELAY_MS,
    NET_ERROR_CM,
    NET_SERIES_COUNT
} NetSeries;

/* All zero is empty. */
typedef struct {
    float series[NET_SERIES_COUNT][NET_HISTORY_SAMPLES]; /* The newest last. */
    SessionStats last;
    bool started;
    float waited_s;
    float worst_error_m;
} NetHistory;

void net_history_update(NetHistory *history, const SessionStats *stats, float elapsed_s);
