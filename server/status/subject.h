/* The running server, as its reports see it. Everything is borrowed. */
#pragma once

#include "server/io/journal.h"
#include "server/loop/ticker.h"

typedef struct {
    const MatchOptions *options;
    Match *match;
    const Transport *transport;
    const TickTimes *times;
    const Journal *log;
    const Journal *events;
    uint64_t start_ns;
    uint16_t http_port; /* 0 when off. */
} Subject;
