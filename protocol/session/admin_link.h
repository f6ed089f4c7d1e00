/* The caller's side of admin from afar, with no I/O. A second handshake, keyed by the admin
 * password, runs inside the secure channel, and its keys seal each command and reply. So someone
 * who knows only the match's password can neither read nor add one. */
#pragma once

#include "protocol/messages/message.h"
#include "protocol/secure/handshake.h"

typedef enum { ADMIN_LOGGED_OUT, ADMIN_LOGGING_IN, ADMIN_LOGGED_IN, ADMIN_REFUSED } AdminPhase;

/* Set the first three, and leave the rest zero. */
typedef struct {
    void *context;
    void (*send)(void *context, const Message *message);
    void (*on_reply)(void *context, const char *text, size_t length, bool is_last);
    AdminPhase phase;
    Refusal refusal;
    char *password;
    Handshake handshake;
} AdminLink;

void admin_link_log_in(AdminLink *link, const char *password);

/* On a new connection: logs in again, unless it was logged out or refused. */
void admin_link_resume(AdminLink *link);
void admin_link_release(AdminLink *link);

/* False unless it is logged in and the line has 1 to ADMIN_TEXT_BYTES_MAX bytes. */
bool admin_link_command(AdminLink *link, const char *line);

/* Safe for any message. False for a kind that is not its own. */
bool admin_link_take(AdminLink *link, const Message *message);
