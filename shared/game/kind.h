/* What everyone may know of a kind of entity: its row in tables/kinds.h. */
#pragma once

#include <stdbool.h>

#include "shared/game/tuning.h"

#define KIND_ENUMERATOR(NAME, ...) KIND_##NAME,
typedef enum { KIND_NONE, KIND_TABLE(KIND_ENUMERATOR) KIND_COUNT } EntityKind;
#undef KIND_ENUMERATOR

#define PLAYER_RADIUS_M 0.4F

typedef enum {
    TRAIT_PLACEABLE = 1 << 0, /* The console and maps may make one. */
    TRAIT_WALKS = 1 << 1,     /* A circle on the floor, which is kept out of walls. */
    TRAIT_JOSTLES = 1 << 2,   /* It pushes other bodies aside, and is pushed. */
    TRAIT_HURTABLE = 1 << 3,
    TRAIT_VISIBLE = 1 << 4, /* Cones are tested against it. */
    TRAIT_QUARRY = 1 << 5,  /* Creatures hunt it, and a stab in the back kills it. */
    TRAIT_CREATURE = 1 << 6,
    TRAIT_HEARS = 1 << 7,           /* Noises and calls reach it. */
    TRAIT_STABBED_IF_CALM = 1 << 8, /* A stab in the back kills it, unless it is alert. */
    TRAIT_FLIES = 1 << 9,           /* A projectile. */
    TRAIT_SIGN = 1 << 10,           /* Only a mark for players' eyes, which `dump` leaves out. */
    TRAIT_TIMID = 1 << 11,          /* It flees from what it notices, and attacks nobody. */
    TRAIT_SWEEPS = 1 << 12,         /* Its cone moves even while it is idle. */
    TRAIT_USABLE = 1 << 13,         /* The use button works it. */
    TRAIT_WIRED = 1 << 14,          /* A switch may toggle it. */
    TRAIT_CHANGES = 1 << 15,        /* A box that is sent, since it may not stay as it was drawn. */
    TRAIT_PATROLS = 1 << 16,        /* It walks the route that a map gives it. */
    TRAIT_OBSTACLE = 1 << 17,       /* Part of the terrain: a circle, unless it is a box. */
    TRAIT_BOX = 1 << 18,            /* It has a width and a height, not a radius. */
    TRAIT_BULLET = 1 << 19,         /* A projectile that is a point, and ends where it touches. */
    TRAIT_ATTRACTS = 1 << 20,       /* It pulls on projectiles. */
    TRAIT_HAZARD = 1 << 21,         /* It marks ground that is about to be unsafe. */
    TRAIT_ESSENTIAL = 1 << 22,      /* A full world still has room for it. */
    TRAIT_SHOWS_MAKER = 1 << 23,    /* It names its player even to those who cannot see them. */
    TRAIT_LOOT = 1 << 24,           /* Players carry it to an exit. */
    TRAIT_KEYED = 1 << 25,          /* Its variant is a Lock. */
    TRAIT_SHINES = 1 << 26,         /* Its cone is light, and not sight. */
    TRAIT_OPENS = 1 << 27,          /* An obstacle only while it is shut. */
} Trait;                            /* Bits 28 and up are the simulation's. */

#define BODY_TRAITS (TRAIT_WALKS | TRAIT_JOSTLES | TRAIT_HURTABLE | TRAIT_VISIBLE | TRAIT_QUARRY)
#define CREATURE_TRAITS (TRAIT_PLACEABLE | TRAIT_WALKS | TRAIT_HURTABLE | TRAIT_CREATURE)

#define CHANGING_BOX_TRAITS (TRAIT_PLACEABLE | TRAIT_OBSTACLE | TRAIT_BOX | TRAIT_CHANGES)

/* Interest management: who is sent it, apart from its maker's team, which always is. */
typedef enum {
    RELEVANT_NEARBY, /* Within sight range plus its cone's, through walls. */
    RELEVANT_IN_SIGHT,
    RELEVANT_TO_ALL,
    RELEVANT_TO_TEAM,
} Relevance;

/* Where the map generator puts it. */
typedef enum {
    PLACEMENT_NONE,
    PLACEMENT_PATROL,       /* On a route through three rooms. */
    PLACEMENT_SHORT_PATROL, /* Through two. */
    PLACEMENT_FIXED,        /* Off the lanes, facing the middle of its room. */
    PLACEMENT_FLOCK,        /* Four together, who roam round their place. */
    PLACEMENT_BOX_COVER,    /* A box to hide behind, one or two tiles a side. */
    PLACEMENT_ROUND_COVER,  /* A round obstacle, no wider than a tile. */
    PLACEMENT_FLOOR,        /* An object, on open floor. */
} KindPlacement;

typedef struct {
    const char *name;
    const char *help; /* One line for the help screen, or NULL. */
    const char *tip;  /* What to do, shown the first time that a player meets one. */
    unsigned traits;
    Relevance relevance;
    float radius_m;
    float give; /* How readily it is pushed aside: a player is 1, and 0 never is. */
    Tunable health;
    bool only_blasts_hurt;
    bool is_wall;   /* A box that is as high as one. */
    bool has_torch; /* Its cone is also light while it chases. */

    KindPlacement placement;
    /* Its odds against others of its placement, or for PLACEMENT_FLOOR how many go in ten rooms. */
    int weight;

    /* A creature's: see CreatureStats. */
    Tunable fov_deg, range_m, walk_speed, run_speed, turn_rate_deg_s, call_m, reach_m, sweep_deg;
} KindInfo;

/* A creature's numbers under one tuning. All zero for anything else. */
typedef struct {
    float fov_deg;
    float range_m;
    float walk_speed;
    float run_speed;
    float turn_rate_deg_s;
    float call_m;    /* How far it tells others when it spots someone. */
    float reach_m;   /* Of its blow, which its wind-up shows. Zero shows a line of fire instead. */
    float sweep_deg; /* How far its facing swings while it is idle. */
} CreatureStats;

extern const KindInfo kind_infos[KIND_COUNT];

/* Everything below takes any number, since a kind may come from a packet or a file. */

static inline const KindInfo *kind_info(EntityKind kind)
{
    return &kind_infos[(unsigned)kind < KIND_COUNT ? kind : KIND_NONE];
}

/* Whether it has any of these traits. */
static inline bool kind_has(EntityKind kind, unsigned traits)
{
    return (kind_info(kind)->traits & traits) != 0;
}

CreatureStats kind_stats(EntityKind kind, const Tuning *tuning);

/* The first row that has any of these traits, or KIND_NONE. */
EntityKind kind_first_with(unsigned traits);

/* In any letter case. KIND_NONE if there is no such kind. */
EntityKind kind_by_name(const char *name);

const char *kind_name(EntityKind kind);
float kind_radius_m(EntityKind kind);
float kind_give(EntityKind kind);
bool kind_is_creature(EntityKind kind);
bool kind_flies(EntityKind kind);
bool kind_is_sign(EntityKind kind);
bool kind_is_obstacle(EntityKind kind);
bool kind_is_placeable(EntityKind kind);
bool kind_jostles(EntityKind kind);

/* What a player soon learns about a creature, and so what a bot may know. */
bool kind_is_hostile(EntityKind kind);
bool kind_hears(EntityKind kind);
bool kind_investigates(EntityKind kind); /* It comes to look at a noise. */
bool kind_sweeps(EntityKind kind);
bool kind_is_stabbed_if_calm(EntityKind kind);
float kind_turn_rate_deg_s(EntityKind kind, const Tuning *tuning);
float kind_reach_m(EntityKind kind, const Tuning *tuning);
