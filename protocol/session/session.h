/* One client's life on a server: joining, sending inputs, and turning snapshots into a View. It has
 * no clock, window or socket of its own, so people, bots and tests all play through it.
 *
 * Each frame: session_update, then session_view. */
#pragma once

#include "protocol/messages/password.h"
#include "protocol/messages/refusal.h"
#include "protocol/messages/social.h"
#include "protocol/messages/token.h"
#include "protocol/snapshot/frame.h"
#include "protocol/transport/transport.h"
#include "shared/game/input.h"
#include "shared/game/view.h"

typedef struct Session Session;

enum {
    SESSION_PEER_LIMIT = 4, /* Slots that its transport needs, to reconnect. */
    SESSION_CHAT_LINES_KEPT = 32,
};

/* For soak tests and overlays. Any hook may be NULL, and none may call back into the session. */
typedef struct {
    void *context;
    /* Each snapshot as decoded, once its checksum has passed. */
    void (*on_snapshot)(void *context, const Frame *frame, const OwnState *own);
    /* How far the first prediction for an input was from the server's answer. */
    void (*on_prediction)(void *context, float error_m);
} SessionHooks;

/* All zero but the address is a good default. Text is copied, and may be NULL. */
typedef struct {
    Address server;
    const char *name;
    const char *password;
    /* Optional, and borrowed. Sessions with the same password that share one hash it only once. */
    PasswordCache *password_cache;
    bool spectate;
    Token token;  /* From an earlier session, to take the same seat again. */
    bool patient; /* Keep trying a first connection for a minute, rather than for under 5 s. */
    SessionHooks hooks;
} SessionOptions;

typedef enum {
    SESSION_CONNECTING,
    SESSION_JOINING,     /* The server has answered. */
    SESSION_DOWNLOADING, /* Also at each change of map. */
    SESSION_PLAYING,
    SESSION_RECONNECTING, /* The link was lost. It tries for as long as the seat is held. */
    SESSION_ENDED,
} SessionPhase;

typedef struct {
    SessionPhase phase;
    float progress; /* Of a download, from 0 to 1. */
    bool paused;    /* By the host. */
    SpectatorDelay spectator_delay;
    Refusal reason; /* Once ended. */
    char text[320]; /* What is going on, or why it ended, as one line for the player. */
    char server_name[SERVER_NAME_BYTES];
    char motd[MOTD_BYTES];
    int seat;    /* SEAT_NONE for a spectator, or before the server has said. */
    Token token; /* Keep it whenever it changes: see token_store.h. */
} SessionStatus;

/* Totals since creation, and recent figures. Bytes are UDP payload. */
typedef struct {
    float ping_ms;
    float loss_percent; /* Of recent snapshots. */
    float delay_ms;     /* How far behind the newest snapshot others are drawn. */
    float rewind_ms;    /* How far behind our own body they are drawn. */
    float prediction_error_m;
    uint64_t bytes_down;
    uint64_t bytes_up;
    uint64_t snapshots_received;
    uint64_t snapshots_lost;
    uint64_t snapshots_mismatched;
    uint64_t frames_interpolated; /* Each view is one of these three. */
    uint64_t frames_extrapolated;
    uint64_t frames_frozen;
    uint64_t reconnections;
    Tick newest_tick; /* Of the last snapshot. */
} SessionStats;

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

/* Takes the oldest line that has not been taken yet. Our own lines come back this way too. */
bool session_take_chat(Session *session, ChatLine *line);

const Ballot *session_ballot(const Session *session);

/* Our choice on the open ballot, or -1. */
int session_own_vote(const Session *session);
