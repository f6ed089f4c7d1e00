/* What a host chooses about a match, and the hooks through which they follow it. */
#pragma once

#include "protocol/refusal.h"
#include "protocol/social.h"
#include "protocol/transport/address.h"
#include "shared/game/world.h"

enum {
    MATCH_CLIENTS_MAX = 1024,
    MATCH_BOTS_MAX = 1024,
    MATCH_ROTATION_MAX = 64,
    MATCH_SEAT_HOLD_S = 60,
};

/* What a round is played on. */
typedef struct {
    const char *map; /* Any name that mapload takes. */
    bool has_mode;   /* Otherwise the mode that suits the map. */
    ModeId mode;
} Stage;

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
} MatchPlayer;

/* Any hook may be NULL. They are called on the tick, so they must be quick, and must not call
 * back into the match. Arguments are borrowed for the call. */
typedef struct {
    void *context;
    /* False refuses the address as banned. */
    bool (*admits)(void *context, Address address);
    /* A map was loaded, also the first, from within match_create. */
    void (*on_map)(void *context, const World *world);
    /* After each step. The world holds its events, round, standings and tuning. */
    void (*on_tick)(void *context, const World *world);
    void (*on_join)(void *context, const MatchPlayer *player, bool returning);
    void (*on_leave)(void *context, const MatchPlayer *player, Refusal reason);
    void (*on_refusal)(void *context, Address address, Refusal reason);
    void (*on_chat)(void *context, const ChatLine *line);
    /* One line: a map's warning, or why the next map could not be loaded. */
    void (*on_warning)(void *context, const char *text);
} MatchHooks;

/* Text may be NULL for none. */
typedef struct {
    const char *name;
    const char *motd;
    const char *password;
    uint64_t seed;
    Tick first_tick;
    Tuning tuning;
    /* The host's choice: one stage for every round, or several in turn. */
    Stage rotation[MATCH_ROTATION_MAX];
    int rotation_count;
    const char *wall_layer;
    int enemies; /* Or MAP_ENEMIES_TO_SUIT. */
    bool allow_votes;
    int max_clients; /* Players, spectators and held seats. */
    bool allow_spectators;
    int bots;
    const char *skill; /* NULL is normal. */
    const char *brain; /* NULL is the standard one. */
    bool paused;
    bool check_invariants;
    MatchHooks hooks;
} MatchOptions;

/* The default map, 32 clients, no bots, with votes and spectators. */
MatchOptions match_options_defaults(void);
