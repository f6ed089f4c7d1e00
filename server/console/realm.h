/* What commands may read and change. Everything is borrowed. */
#pragma once

#include "server/console/bans.h"
#include "server/status/subject.h"

typedef struct {
    Match *match;
    Ticker *ticker;
    Bans *bans;
    const Subject *subject;
} Realm;
