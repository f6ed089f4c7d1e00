/* The game's UDP port: opening it, saying where it is, and answering discovery. */
#pragma once

#include "protocol/discovery/responder.h"
#include "server/config/options.h"
#include "server/config/settings.h"
#include "server/status/status_source.h"

typedef struct {
    Transport *transport;
    Responder responder;
    const StatusSource *source;
} Listener;

/* The source must be complete before the transport is first polled. */
bool listener_open(Listener *listener, const ServerSettings *settings, const StatusSource *source,
                   Workers *workers, Error *error);
void listener_close(Listener *listener);

/* Logs the addresses that friends should join. */
void listener_announce(const Listener *listener);
