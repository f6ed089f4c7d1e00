/* What a kind of entity is and does. Each kind defines one of these in its own file. */
#pragma once

#include "shared/game/tuning.h"
#include "shared/sim/core/entity.h"

typedef enum {
    /* The pool adds these by itself. */
    TRAIT_EXISTS = 1 << 13,
    TRAIT_SENT = 1 << 14, /* All but the crates that clients know from the map. */
    TRAIT_ACTS = 1 << 15, /* It has a step, and does not fly. */
} PoolTrait;

typedef struct DamageInfo DamageInfo;

/* Any of the functions may be NULL, but for the step of what flies. */
typedef struct {
    void (*start)(World *world, Entity *entity, const SpawnKeys *keys);
    void (*step)(World *world, Entity *entity);
    /* Its health has run out. With none, it is removed, and replaced later if the map placed it.
     * Its attacker may be part way through a Nearby, so a noise or a blast waits for its step. */
    void (*die)(World *world, Entity *entity, const DamageInfo *blow);
    /* It is about to be removed, for whatever reason. */
    void (*stop)(World *world, Entity *entity);
} KindRules;

#define DECLARE_RULES(NAME, name, ...) extern const KindRules kind_##name;
KIND_TABLE(DECLARE_RULES)
#undef DECLARE_RULES

extern const KindRules *const kind_table[KIND_COUNT];
