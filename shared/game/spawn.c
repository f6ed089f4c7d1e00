#include "shared/game/spawn.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/game/entity_state.h"
#include "shared/physics/terrain.h"

#define SPEED_MAX_M_S 2000

typedef struct {
    const char *key;
    double least;
    double most;
    unsigned traits; /* Kinds with any of these take the key. With none, all do. */
} NumberRow;

static const NumberRow rows[SPAWN_NUMBER_COUNT] = {
    [SPAWN_FACING] = {"facing", -36000, 36000, 0},
    [SPAWN_Z] = {"z", 0, 10000, TRAIT_FLIES},
    [SPAWN_VX] = {"vx", -SPEED_MAX_M_S, SPEED_MAX_M_S, TRAIT_FLIES},
    [SPAWN_VY] = {"vy", -SPEED_MAX_M_S, SPEED_MAX_M_S, TRAIT_FLIES},
    [SPAWN_VZ] = {"vz", -SPEED_MAX_M_S, SPEED_MAX_M_S, TRAIT_FLIES},
    [SPAWN_SPEED] = {"speed", 0, SPEED_MAX_M_S, TRAIT_FLIES | TRAIT_CREATURE},
    [SPAWN_ELEVATION] = {"elevation", -90, 90, TRAIT_FLIES},
    [SPAWN_BOUNCE] = {"bounce", 0, 1, TRAIT_FLIES},
    [SPAWN_FUSE] = {"fuse", 0, 86400, TRAIT_FLIES},
    [SPAWN_WEIGHTLESS] = {"weightless", 0, 1, TRAIT_FLIES},
    [SPAWN_FOV] = {"fov", 0.1, 360, TRAIT_CREATURE | TRAIT_SHINES},
    [SPAWN_RANGE] = {"range", 0.01, CONE_RANGE_MAX_M, TRAIT_CREATURE | TRAIT_SHINES},
    [SPAWN_FROZEN] = {"frozen", 0, 1, TRAIT_CREATURE},
    [SPAWN_HARMLESS] = {"harmless", 0, 1, TRAIT_CREATURE},
    [SPAWN_WIDTH] = {"width", 0.01, TERRAIN_THING_SIZE_MAX_M, TRAIT_BOX},
    [SPAWN_HEIGHT] = {"height", 0.01, TERRAIN_THING_SIZE_MAX_M, TRAIT_BOX},
    [SPAWN_STRENGTH] = {"strength", -1e6, 1e6, TRAIT_ATTRACTS},
    [SPAWN_OPEN] = {"open", 0, 1, TRAIT_OPENS},
    [SPAWN_LOCK] = {"lock", LOCK_NONE, LOCK_BLUE, TRAIT_KEYED},
    [SPAWN_OFF] = {"off", 0, 1, TRAIT_SHINES},
    [SPAWN_PAUSE] = {"pause", 0, 600, TRAIT_PATROLS},
    [SPAWN_LOOK] = {"look", 0, 180, TRAIT_PATROLS},
};

const char *spawn_number_key(int number)
{
    return number < SPAWN_NUMBER_COUNT ? rows[number].key : NULL;
}

const char *lock_name(unsigned lock)
{
    static const char *const names[LOCK_COUNT] = {"none", "red", "green", "blue", "switch"};
    return names[lock < LOCK_COUNT ? lock : LOCK_NONE];
}

static bool takes(EntityKind kind, const NumberRow *row)
{
    return row->traits == 0 || kind_has(kind, row->traits);
}

static bool refuse_key(EntityKind kind, const char *key, Error *error)
{
    char list[256];
    int length = snprintf(list, sizeof list, "name%s%s", kind_is_creature(kind) ? ", target" : "",
                          kind_has(kind, TRAIT_WIRED) ? ", switch" : "");
    for (int i = 0; i < SPAWN_NUMBER_COUNT; i++) {
        if (takes(kind, &rows[i])) {
            length += snprintf(list + length, sizeof list - (size_t)length, ", %s", rows[i].key);
        }
    }
    return error_set(error, "'%s' is not a key of %s, which takes: %s", key, kind_name(kind), list);
}

static bool parse_name(char name[NAME_BYTES], const char *key, const char *value, Error *error)
{
    if (strlen(value) >= NAME_BYTES) {
        return error_set(error, "%s is longer than %d bytes", key, NAME_BYTES - 1);
    }
    memset(name, 0, NAME_BYTES);
    text_copy(name, NAME_BYTES, value);
    return true;
}

static bool parse_number(SpawnKeys *keys, SpawnNumber number, const char *value, Error *error)
{
    const NumberRow *row = &rows[number];
    for (unsigned lock = LOCK_NONE; number == SPAWN_LOCK && lock <= LOCK_BLUE; lock++) {
        if (text_equal_ignoring_case(value, lock_name(lock))) {
            spawn_keys_put(keys, number, lock);
            return true;
        }
    }
    double parsed = text_equal_ignoring_case(value, "true");
    const bool is_number =
        parsed != 0 || text_equal_ignoring_case(value, "false") || text_to_number(value, &parsed);
    if (!is_number || parsed < row->least || parsed > row->most) {
        return number == SPAWN_LOCK
                   ? error_set(error, "lock takes none, red, green or blue, not '%s'", value)
                   : error_set(error, "%s takes a number from %g to %g, not '%s'", row->key,
                               row->least, row->most, value);
    }
    spawn_keys_put(keys, number, parsed);
    return true;
}

bool spawn_keys_parse(SpawnKeys *keys, EntityKind kind, const char *key, const char *value,
                      Error *error)
{
    if (text_equal_ignoring_case(key, "name")) {
        return parse_name(keys->name, "name", value, error);
    }
    if (text_equal_ignoring_case(key, "target") && kind_is_creature(kind)) {
        return parse_name(keys->target, "target", value, error);
    }
    if (text_equal_ignoring_case(key, "switch") && kind_has(kind, TRAIT_WIRED)) {
        return parse_name(keys->wired_to, "switch", value, error);
    }
    for (SpawnNumber number = 0; number < SPAWN_NUMBER_COUNT; number++) {
        if (text_equal_ignoring_case(key, rows[number].key) && takes(kind, &rows[number])) {
            return parse_number(keys, number, value, error);
        }
    }
    return refuse_key(kind, key, error);
}

void spawn_keys_put(SpawnKeys *keys, SpawnNumber number, double value)
{
    keys->given |= 1U << number;
    keys->numbers[number] = value;
}

bool spawn_keys_has(const SpawnKeys *keys, SpawnNumber number)
{
    return (keys->given >> number & 1U) != 0;
}

double spawn_keys_get(const SpawnKeys *keys, SpawnNumber number, double fallback)
{
    return spawn_keys_has(keys, number) ? keys->numbers[number] : fallback;
}
