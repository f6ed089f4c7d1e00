/* What commands may read and change. Everything is borrowed. */
#pragma once

#include "server/admin/bans.h"
#include "server/status/subject.h"

typedef struct {
    Match *match;
    Ticker *ticker;
    Bans *bans;
    const Subject *subject;
} CommandContext;

/* Follows the file of bans, and removes the players whom another server or an editor bans. */
void realm_enforce_bans(const CommandContext *realm, uv_loop_t *loop);
