/* What a host chooses about a match, and what it learns of one: hooks, players and counters. */
#pragma once

#include "protocol/messages/map_blob.h"
#include "protocol/messages/refusal.h"
#include "protocol/messages/social.h"
#include "protocol/transport/address.h"
#include "server/match/campaign.h"
#include "shared/base/workers.h"
#include "shared/sim/fog.h"
#include "shared/sim/world.h"

enum {
    MATCH_CLIENTS_MAX = 1024,
    MATCH_BOTS_MAX = 1024,
    MATCH_ROTATION_MAX = 64,
    MATCH_SEAT_HOLD_S = 60,
    MATCH_TRANSPORTS_MAX = 4,
    MATCH_ADMINS_MAX = 16,
    MATCH_EXTRA_CLIENTS_MAX = 32, /* Over the number that it started with. */
};

/* What a round is played on. */
typedef struct {
    const char *map; /* Any name that mapload takes. */
    bool has_mode;   /* Otherwise the mode that suits the map. */
    ModeId mode;
} RoundSetup;

typedef struct {
    char name[NAME_BYTES];
    int seat; /* SEAT_NONE for a spectator. */
    bool bot;
    bool away; /* Disconnected, with the seat held. */
    Team team;
    int score;
    int ping_ms;
    float fog_margin_m; /* As used for the last snapshot. */
    Address address;    /* Zero for a bot. */
    const char *route;  /* Of its snapshots. NULL for a bot, or while away. */
    int id;             /* From 1, and never used again. */
    bool muted;
} MatchPlayer;

/* Someone who logs in with the admin password. */
typedef struct {
    uint64_t id;           /* Of this login. From 1. */
    char name[NAME_BYTES]; /* Empty unless they have joined the match. */
    Address address;
} AdminCaller;

/* Any hook may be NULL. They are called on the tick, so they must be quick, and must not call
 * back into the match. Arguments are borrowed for the call. */
typedef struct {
    void *context;
    /* False refuses the address as banned. */
    bool (*admits)(void *context, Address address);
    /* A map was put into play, also the first, from within match_create. */
    void (*on_map)(void *context, const World *world, const MapBlob *packed);
    /* After each step. The world holds its events, round, standings and tuning. */
    void (*on_tick)(void *context, const World *world);
    /* The round is about to end with no outcome: the host or its last player is leaving it. */
    void (*on_round_cut_short)(void *context, const World *world);
    void (*on_join)(void *context, const MatchPlayer *player, bool returning);
    void (*on_leave)(void *context, const MatchPlayer *player, Refusal reason);
    void (*on_refusal)(void *context, Address address, Refusal reason);
    void (*on_chat)(void *context, const ChatLine *line);
    /* One line: a map's warning, or why the next map could not be loaded. */
    void (*on_warning)(void *context, const char *text);
    /* A new star was won. */
    void (*on_campaign)(void *context, const Campaign *campaign);
    /* The world still holds the seat's standing. */
    void (*on_seat_freed)(void *context, const World *world, int seat);
    /* `failure` is NULL for a login that succeeded. */
    void (*on_admin_login)(void *context, const AdminCaller *caller, const Refusal *failure);
    /* One clean line, to be answered later with match_answer_admin. False if too many wait. */
    bool (*on_admin_command)(void *context, const AdminCaller *caller, const char *line);
} MatchHooks;

#define CALL_HOOK(hooks, hook, ...) \
    ((hooks)->hook != NULL ? (hooks)->hook((hooks)->context, __VA_ARGS__) : (void)0)

/* Just before anything ends the round early. */
static inline void report_round_cut_short(const MatchHooks *hooks, const World *world)
{
    if (world_round_is_under_way(world)) {
        CALL_HOOK(hooks, on_round_cut_short, world);
    }
}

/* Work that is too slow for a tick. */
typedef struct MatchJob MatchJob;
struct MatchJob {
    void (*work)(MatchJob *job);   /* On any thread. */
    void (*finish)(MatchJob *job); /* Afterwards, between ticks, on the match's thread. */
};

/* With no `submit`, jobs are done on the spot, which keeps a simulated run repeatable. */
typedef struct {
    void *context;
    void (*submit)(void *context, MatchJob *job);
} MatchWorker;

/* Called once, perhaps before the call that took it returns. `failure` is NULL for success.
 * All zero calls nothing. */
typedef struct {
    void *context;
    void (*call)(void *context, const Error *failure);
} Completion;

/* Text may be NULL for none. */
typedef struct {
    const char *name;
    const char *motd;
    const char *password;
    const char *admin_password;
    uint64_t seed;
    Tick first_tick;
    Tuning tuning;
    /* The host's choice: one setup for every round, or several in turn. */
    RoundSetup rotation[MATCH_ROTATION_MAX];
    int rotation_count;
    bool plays_campaign; /* In place of the rotation. */
    Campaign campaign;
    const char *wall_layer;
    int enemies; /* Or MAP_ENEMIES_TO_SUIT. */
    bool allow_votes;
    bool lobby;
    bool has_host;   /* Someone at the console is playing, so a lobby needs no vote. */
    int max_clients; /* Players, spectators and held seats. */
    bool allow_spectators;
    int spectator_delay_ticks; /* In modes with rivals. */
    int bots;
    const char *skill; /* NULL is normal. */
    const char *brain; /* NULL is the standard one. */
    bool paused;
    bool check_invariants;
    MatchHooks hooks;
    MatchWorker worker;
    Workers *workers; /* Borrowed, for snapshots. NULL keeps them on the match's thread. */
} MatchOptions;

/* Counts are totals since creation; the first five are of this moment. */
typedef struct {
    int clients; /* Admitted and connected, spectators included. */
    int spectators;
    int held_seats;
    int bots;
    int entities;
    uint64_t ticks;
    uint64_t rounds; /* Finished. */
    uint64_t joins;
    uint64_t rejoins;
    uint64_t refusals;
    uint64_t drops; /* Admitted clients who were lost or removed, rather than leaving. */
    uint64_t snapshots;
    uint64_t full_snapshots;
    uint64_t snapshot_bytes;
    uint64_t deferred_entities;
    uint64_t longest_deferral_ticks;
    uint64_t dropped_events; /* Cosmetic ones that did not fit a snapshot. */
    uint64_t mismatches;     /* Requests for a full snapshot. */
    uint64_t missed_inputs;
    uint64_t limited_messages; /* Ignored for coming too fast. */
    uint64_t violations;
} MatchCounters;
