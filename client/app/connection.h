/* The player's place in one match: the server if it is their own, the lookup of its address, the
 * session, and the token that keeps the seat through a crash. */
#pragma once

#include "client/app/host_controls.h"
#include "protocol/session/session.h"

typedef struct Connection Connection;

typedef struct {
    char address[HOST_NAME_BYTES]; /* Ignored while hosting. */
    char password[PASSWORD_TEXT_BYTES];
    bool spectate;
    bool from_command_line; /* A failure then ends the program. */
} JoinPlan;

/* Takes over `hosting`, which is NULL for someone else's match. */
Connection *connection_create(const JoinPlan *plan, const char *name, Hosting *hosting);

/* Gives up the seat, stops our server, and returns what that could not save. Accepts NULL. */
ErrorList connection_destroy(Connection *connection, uint64_t now_ns);

/* Call once a frame. */
void connection_update(Connection *connection, uint64_t now_ns, Input input);

/* NULL until the server has been found. */
Session *connection_session(const Connection *connection);

/* NULL unless the match is ours. */
Hosting *connection_hosting(const Connection *connection);

const JoinPlan *connection_plan(const Connection *connection);

/* Why it is over, for the player. NULL while it goes on. */
const char *connection_end_reason(const Connection *connection);

/* Call once a frame in a match. Our own stands still while a menu is open and no guest is there. */
void connection_follow_menu(Connection *connection, bool menu_is_open);

/* The host's pause, which lasts until it is switched off. */
void connection_switch_pause(Connection *connection, bool on);

Pause connection_pause(const Connection *connection);
