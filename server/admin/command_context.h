/* What commands may read and change. Everything is borrowed. */
#pragma once

#include "server/admin/bans.h"
#include "server/app/web_host.h"
#include "server/status/status_source.h"

typedef struct {
    Match *match;
    Ticker *ticker;
    Bans *bans;
    const StatusSource *source;
    WebHost *web;
} CommandContext;

/* Follows the file of bans, and removes the players whom another server or an editor bans. */
void command_context_enforce_bans(const CommandContext *target, uv_loop_t *loop);
