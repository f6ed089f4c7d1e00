/* What players say and choose, outside the rules of the game. */
#pragma once

#include <stdbool.h>

#include "shared/game/ids.h"
#include "shared/game/map/map.h"
#include "shared/game/mode.h"

/* Sizes of text include the terminator. */
enum {
    CHAT_TEXT_BYTES = 200,
    SERVER_NAME_BYTES = 64,
    MOTD_BYTES = 512,
    BALLOT_CHOICES = 3,
    BALLOT_PLAY_AGAIN = 0, /* The choice that repeats the round's map and mode. */
};

/* The order is on the wire: add at the end. */
typedef enum {
    CHAT_ALL,
    CHAT_TEAM,   /* Spectators are a team of their own. */
    CHAT_SERVER, /* From the host, with no seat or name. */
} ChatScope;

typedef struct {
    ChatScope scope;
    int seat; /* SEAT_NONE for a spectator or the host. */
    char name[NAME_BYTES];
    char text[CHAT_TEXT_BYTES];
} ChatLine;

typedef struct {
    char map[MAP_NAME_BYTES];
    ModeId mode;
    int votes;
} BallotChoice;

/* The vote for the next round, open while results are shown. */
typedef struct {
    bool open;
    BallotChoice choices[BALLOT_CHOICES];
} Ballot;

enum {
    LINK_BYTES = 256,
    QR_SIDE_MAX = 57, /* Version 10, which holds the longest link. */
};

/* How a friend joins from a browser. */
typedef struct {
    char link[LINK_BYTES]; /* Empty if no other machine can. */
    int side;              /* Of the link's QR code, in modules. */
    uint8_t modules[(QR_SIDE_MAX * QR_SIDE_MAX + 7) / 8];
} Invitation;

/* Outside the code is its light margin. */
static inline bool invitation_is_dark(const Invitation *invitation, int x, int y)
{
    const int at = y * invitation->side + x;
    return x >= 0 && x < invitation->side && y >= 0 && y < invitation->side &&
           (invitation->modules[at / 8] >> at % 8 & 1) != 0;
}

enum { SPECTATOR_DELAY_MAX_S = 300 };

/* Both are zero for a match that is shown live. */
typedef struct {
    int late_s;
    int wait_s; /* Until there is anything that old to show. */
} SpectatorDelay;
