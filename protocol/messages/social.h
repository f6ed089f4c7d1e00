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

enum { SPECTATOR_DELAY_MAX_S = 300 };

/* Both are zero for a match that is shown live. */
typedef struct {
    int late_s;
    int wait_s; /* Until there is anything that old to show. */
} SpectatorDelay;
