/* A request for an entity, from the console's `spawn` or from a map object's properties. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/base/error.h"
#include "shared/game/ids.h"
#include "shared/game/kind.h"
#include "shared/math/vec2.h"

#define CONE_RANGE_MAX_M 1500.0F

typedef enum {
    SPAWN_FACING,
    SPAWN_Z,
    SPAWN_VX,
    SPAWN_VY,
    SPAWN_VZ,
    SPAWN_SPEED,
    SPAWN_ELEVATION,
    SPAWN_BOUNCE,
    SPAWN_FUSE,
    SPAWN_WEIGHTLESS, /* Neither gravity nor wind acts on it. */
    SPAWN_FOV,
    SPAWN_RANGE,
    SPAWN_FROZEN,
    SPAWN_HARMLESS, /* A creature that chases, but never attacks. */
    SPAWN_WIDTH,
    SPAWN_HEIGHT,
    SPAWN_STRENGTH,
    SPAWN_OPEN,
    SPAWN_LOCK, /* A Lock. */
    SPAWN_OFF,
    SPAWN_PAUSE, /* Seconds that a patrol stands at each point, */
    SPAWN_LOOK,  /* and the degrees that it looks to each side meanwhile. */
    SPAWN_NUMBER_COUNT,
} SpawnNumber;

/* All zero has no key set. */
typedef struct {
    char name[NAME_BYTES];
    char target[NAME_BYTES];
    char wired_to[NAME_BYTES]; /* The name of a switch. */
    uint32_t given;            /* A bit for each SpawnNumber. */
    double numbers[SPAWN_NUMBER_COUNT];
} SpawnKeys;

typedef struct {
    EntityKind kind;
    Vec2 position;
    SpawnKeys keys;
} Spawn;

/* Sets one key from text; "true" and "false" read as 1 and 0. A failure changes nothing, and says
 * which keys the kind takes, or the key's limits. */
bool spawn_keys_parse(SpawnKeys *keys, EntityKind kind, const char *key, const char *value,
                      Error *error);

/* "none", "red", "green", "blue" or "switch". Takes any number. */
const char *lock_name(unsigned lock);

/* NULL past the last. */
const char *spawn_number_key(int number);

void spawn_keys_put(SpawnKeys *keys, SpawnNumber number, double value);
bool spawn_keys_has(const SpawnKeys *keys, SpawnNumber number);
double spawn_keys_get(const SpawnKeys *keys, SpawnNumber number, double fallback);
