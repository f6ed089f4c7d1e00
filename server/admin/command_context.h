/* What commands may read and change. Everything is borrowed. */
#pragma once

#include "server/admin/bans.h"
#include "server/admin/live_settings.h"
#include "server/app/match_hooks.h"
#include "server/app/web_host.h"
#include "server/status/status_source.h"

typedef struct {
    Match *match;
    Ticker *ticker;
    Bans *bans;
    const StatusSource *source;
    WebHost *web;
    LiveSettings *settings;
    MatchObserver *observer;
    uv_timer_t *drain_check; /* NULL with no loop. */
} CommandContext;

/* Follows the file of bans, and removes the players whom another server or an editor bans. */
void command_context_enforce_bans(const CommandContext *target, uv_loop_t *loop);
