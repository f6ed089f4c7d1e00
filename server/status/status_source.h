/* The running server, as its reports see it. Everything is borrowed. */
#pragma once

#include "server/app/web_host.h"
#include "server/io/log_queue.h"
#include "server/loop/ticker.h"

typedef struct {
    const MatchOptions *options;
    Match *match;
    const Transport *transport;
    const WebHost *web;
    const TickTimes *times;
    const LogQueue *log;
    const LogQueue *events;
    uint64_t start_ns;
    uint16_t http_port; /* 0 when off. */
} StatusSource;
