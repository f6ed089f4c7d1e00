/* The game's UDP port: opening it, saying where it is, and answering the LAN's browsers. */
#pragma once

#include "protocol/discovery/responder.h"
#include "server/config/settings.h"
#include "server/status/subject.h"

typedef struct {
    Transport *transport;
    Responder responder;
    const Subject *subject;
} Door;

/* The subject must be complete before the transport is first polled. */
bool door_open(Door *door, const Settings *settings, const Subject *subject, Error *error);
void door_close(Door *door);

/* Logs the addresses that friends should join. */
void door_announce(const Door *door);
