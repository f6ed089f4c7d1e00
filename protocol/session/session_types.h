/* What a session reports, and its hooks. */
#pragma once

#include "protocol/messages/refusal.h"
#include "protocol/messages/social.h"
#include "protocol/messages/token.h"
#include "protocol/snapshot/frame.h"
#include "protocol/transport/address.h"

/* For soak tests and overlays. Any hook may be NULL, and none may call back into the session. */
typedef struct {
    void *context;
    /* Each snapshot as decoded, once its checksum has passed. */
    void (*on_snapshot)(void *context, const Frame *frame, const OwnState *own);
    /* How far the first prediction for an input was from the server's answer. */
    void (*on_prediction)(void *context, float error_m);
} SessionHooks;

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
    bool is_hidden;
    SpectatorDelay spectator_delay;
    Address server;
    Refusal reason; /* Once ended. */
    char text[400]; /* What is going on, or why it ended, as one line for the player. */
    char server_name[SERVER_NAME_BYTES];
    char motd[MOTD_BYTES];
    Invitation invitation;
    int seat;    /* SEAT_NONE for a spectator, or before the server has said. */
    Token token; /* Store it whenever it changes, to take the seat again after a crash. */
} SessionStatus;

/* A page has one server, and knows no address for it. */
static inline AddressText session_server_text(const SessionStatus *status)
{
    return host_is_any(status->server.host) ? (AddressText){"the server"}
                                            : address_text(status->server);
}

/* Totals since creation, and recent figures. Bytes are UDP payload. */
typedef struct {
    const char *route; /* What snapshots come by. NULL while not connected. */
    float ping_ms;

    float loss_percent; /* Of recent snapshots. */
    float delay_ms;     /* How far behind the newest snapshot others are drawn. */
    float rewind_ms;    /* How far behind our own body they are drawn. */
    float prediction_error_m;
    double prediction_error_total_m;
    uint64_t predictions;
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
