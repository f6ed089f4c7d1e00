/* The browser's side of discovery: a socket that keeps asking, and the directory that it fills. */
#pragma once

#include "protocol/discovery/directory.h"
#include "shared/base/error.h"

enum {
    FINDER_INTERVAL_MS = 500
};

typedef struct Finder Finder;

/* Asks the default ports of `only_ip`, or with IP_ANY those of every network. NULL on failure. */
Finder *finder_create(uint32_t only_ip, Error *error);
void finder_destroy(Finder *finder);

/* Asks if it is time to, and takes the answers that have come. It never blocks. */
void finder_poll(Finder *finder);

/* The same, for as long as `duration_ms`. */
void finder_listen(Finder *finder, int duration_ms);

const Directory *finder_directory(const Finder *finder);

/* Why the directory may be empty, for a player. Valid until the next call. */
const char *finder_advice(Finder *finder);
