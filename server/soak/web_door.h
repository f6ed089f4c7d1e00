/* The server's web port for a match in this process. Its sockets are real, on loopback, but its
 * clock is the caller's, so the audits see what browsers are sent. */
#pragma once

#include "server/match/match.h"

typedef struct WebDoor WebDoor;

WebDoor *web_door_open(Match *match, int peer_limit, Error *error);

/* These accept NULL. */

/* Call it once the match is gone. */
void web_door_close(WebDoor *door);

Address web_door_address(const WebDoor *door);

/* Call it before each step of the match. */
void web_door_poll(WebDoor *door, uint64_t now_ns);
