/* The inside of a Match, for the files of this folder alone. */
#pragma once

#include "protocol/snapshot/history.h"
#include "server/match/client.h"
#include "server/match/gate.h"
#include "server/match/match.h"
#include "server/match/programme.h"
#include "shared/bot/bot.h"
#include "shared/game/fog.h"

/* Empty, a fill-in bot's, a connected player's, or held for a player's return. */
typedef struct {
    Bot *bot;
    Client *client;
    Token token;
    bool held;
    uint64_t held_until_ns;
    Address address; /* That a held seat's player last had. */
} Seat;

/* What every admitted client has been told, so that only changes need be sent. */
typedef struct {
    Tuning tuning;
    Round round;
    Standing *standings;
    Ballot ballot;
    bool paused;
} Bulletin;

typedef struct {
    int wanted_players;
    int count;
    BrainId brain;
    SkillId skill;
    uint64_t hired; /* Ever, so that each gets a seed and a name of its own. */
} FillIns;

struct Match {
    MatchOptions options; /* Its text pointers are cleared: the copies are below. */
    char name[SERVER_NAME_BYTES];
    char motd[MOTD_BYTES];
    Transport *transport;
    uint64_t now_ns;
    bool paused;

    Programme programme;
    Map *map;
    MapBlob map_blob;
    int map_serial;
    Ballot ballot;

    World *world;
    Fog *fog;
    History *history;
    Phase last_phase;

    Client **clients; /* By PeerId. */
    int peer_end;     /* Above every peer that has ever connected. */
    Seat *seats;
    Input *inputs;
    int seat_count;
    Gate gate;
    FillIns fill_ins;
    Bulletin bulletin;

    MatchCounters counters; /* `clients`, `spectators` and `held_seats` are kept up to date. */
    Violation violations[MATCH_VIOLATIONS_KEPT];
    int violation_count;
    MatchPlayer *players;
};

/* The first client from `*peer` on, or NULL. */
static inline Client *match_next_client(const Match *match, PeerId *peer)
{
    while (*peer < match->peer_end) {
        Client *client = match->clients[(*peer)++];
        if (client != NULL) {
            return client;
        }
    }
    return NULL;
}

/* The body may drop any client. */
#define FOR_EACH_CLIENT(name, match)                           \
    for (PeerId next_peer = 0; next_peer >= 0; next_peer = -1) \
        for (Client * (name); ((name) = match_next_client(match, &next_peer)) != NULL;)

#define CALL_HOOK(match, hook, ...)                                                 \
    ((match)->options.hooks.hook != NULL                                            \
         ? (match)->options.hooks.hook((match)->options.hooks.context, __VA_ARGS__) \
         : (void)0)
