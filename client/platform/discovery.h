/* The client's side of discovery: a socket that keeps asking, and the directory that it fills. It
 * has a thread of its own, so that a ping measures the network and not the caller's frame rate. */
#pragma once

#include "protocol/discovery/server_directory.h"
#include "shared/base/error.h"

enum { FINDER_INTERVAL_MS = 500 };

typedef struct Finder Finder;

typedef struct {
    Directory directory;
    char advice[256]; /* Why the directory may be empty, for a player. */
} Findings;

/* Asks the default ports of `only`, or with HOST_ANY those of every network. NULL on failure. */
Finder *finder_create(Host only, Error *error);

/* Accepts NULL. */
void finder_destroy(Finder *finder);

/* Copies what has been found so far. */
void finder_read(Finder *finder, Findings *findings);
