/* One client's life on a server: joining, sending inputs, and turning snapshots into a View. It has
 * no clock, window or socket of its own, so people, bots and tests all play through it.
 *
 * Each frame: session_update, then session_view. */
#pragma once

#include "protocol/messages/refusal.h"
#include "protocol/messages/social.h"
#include "protocol/messages/token.h"
#include "protocol/session/admin_link.h"
#include "protocol/session/map_cache.h"
#include "protocol/session/session_types.h"
#include "protocol/snapshot/frame.h"
#include "protocol/transport/transport.h"
#include "shared/game/input.h"
#include "shared/game/view.h"

typedef struct Session Session;

enum {
    SESSION_PEER_LIMIT = 4, /* Slots that its transport needs, to reconnect. */
    SESSION_CHAT_LINES_KEPT = 32,
    SESSION_REPLY_BYTES = 4096,
};

/* All zero but the address is a good default. Text is copied, and may be NULL. */
typedef struct {
    Address server;
    const char *name;
    const char *password;
    bool spectate;
    Token token;  /* From an earlier session, to take the same seat again. */
    bool patient; /* Keep trying a first connection for a minute, rather than for under 5 s. */
    SessionHooks hooks;
    MapCache *maps; /* Borrowed. */
} SessionOptions;

/* Starts to connect. The transport is borrowed, and serves no one else. */
Session *session_create(const SessionOptions *options, Transport *transport, uint64_t now_ns);

/* Says nothing to the server, like a crash: call session_leave first. Accepts NULL. */
void session_destroy(Session *session);

/* Gives up the seat, or cancels a join, and flushes. */
void session_leave(Session *session, uint64_t now_ns);

/* Receives, and sends the input for each tick that has come due. Call it at any rate, in every
 * phase. A button that is down in any call counts for the next tick, so no click is lost, and a
 * throw counts for only one. `input.rewind` is filled in here. */
void session_update(Session *session, uint64_t now_ns, Input input);

/* Whether nobody can see the views. */
void session_set_hidden(Session *session, bool is_hidden);

/* The world as it should be drawn now: our own body predicted, the rest interpolated. NULL until
 * there is a map and a snapshot of it; the last picture stays while reconnecting. Valid until the
 * next update or view. */
const View *session_view(Session *session, uint64_t now_ns);

const SessionStatus *session_status(const Session *session);
SessionStats session_stats(const Session *session);

/* These do nothing before the server has admitted us. */
void session_say(Session *session, const char *text, bool team_only);
void session_ping(Session *session, Vec2 position);
void session_switch_team(Session *session);
void session_vote(Session *session, int choice);
void session_set_ready(Session *session, bool ready);
void session_set_colour(Session *session, int colour);

/* For a player that is a program: says that it is ready, whenever it finds itself in a lobby. */
void session_get_ready(Session *session, const View *view);

/* Takes the oldest line that has not been taken yet. Our own lines come back this way too. */
bool session_take_chat(Session *session, ChatLine *line);

const Ballot *session_ballot(const Session *session);

/* Our choice on the open ballot, or -1. */
int session_own_vote(const Session *session);

/* Admin from afar. A login lasts through reconnections. */
void session_log_in(Session *session, const char *admin_password);
const AdminLink *session_admin(const Session *session);

/* False if it was not sent. */
bool session_command(Session *session, const char *line);

/* The start of the latest reply, once. NULL while there is none. Its lines are not yet cleaned. */
const char *session_take_reply(Session *session);
