/* What a kind of entity is and does. Each kind defines one of these in its own file. */
#pragma once

#include "shared/game/tuning.h"
#include "shared/sim/core/entity.h"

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
    TRAIT_FLIES = 1 << 9,
    TRAIT_SIGN = 1 << 10,   /* Only a mark for players' eyes, which `dump` leaves out. */
    TRAIT_TIMID = 1 << 11,  /* It flees from what it notices, and attacks nobody. */
    TRAIT_SWEEPS = 1 << 12, /* Its cone moves even while it is idle. */
    /* The pool adds these by itself. */
    TRAIT_EXISTS = 1 << 13,
    TRAIT_SENT = 1 << 14, /* All but the crates that clients know from the map. */
    TRAIT_ACTS = 1 << 15, /* It has a step, and does not fly. */
} Trait;

/* Who is told that it exists, apart from its maker's side, which always is. */
typedef enum {
    SHOWN_NEARBY, /* Within sight range plus its cone's, through walls. */
    SHOWN_IN_SIGHT,
    SHOWN_TO_ALL,
    SHOWN_TO_SIDE,
} Shown;

/* A creature's numbers, read from the tuning on each tick so that a change shows at once. */
typedef struct {
    float health;
    float fov_deg;
    float range_m;
    float walk_speed;
    float run_speed;
    float turn_rate_deg_s;
    float call_m;  /* How far it tells others when it spots someone. */
    float reach_m; /* Of its blow, which its wind-up shows. Zero shows a line of fire instead. */
} Breed;

typedef struct DamageInfo DamageInfo;

/* Any of the functions may be NULL, but for a creature's breed and the step of what flies. */
typedef struct {
    unsigned traits;
    Shown shown;
    float radius_m;
    float give; /* How readily it is pushed aside: a player is 1, and 0 never is. */
    Breed (*breed)(const Tuning *tuning);
    void (*start)(World *world, Entity *entity, const SpawnKeys *keys);
    void (*step)(World *world, Entity *entity);
    /* Its health has run out. With none, it is removed, and replaced later if the map placed it.
     * Its attacker may be part way through a Nearby, so a noise or a blast waits for its step. */
    void (*die)(World *world, Entity *entity, const DamageInfo *blow);
    /* It is about to be removed, for whatever reason. */
    void (*stop)(World *world, Entity *entity);
} KindRules;

#define DECLARE_RULES(NAME, name, ...) extern const KindRules kind_##name;
ENTITY_KINDS(DECLARE_RULES)
#undef DECLARE_RULES

extern const KindRules *const kind_table[KIND_COUNT];

/* Whether it has any of these traits. */
static inline bool kind_has(EntityKind kind, unsigned traits)
{
    return (kind_table[kind]->traits & traits) != 0;
}
