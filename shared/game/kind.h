/* The kinds of entity. Each row names a `KindRules kind_<name>` defined in a file of its own. */
#pragma once

#include <stdbool.h>

/* The order is on the wire and in recordings: add rows at the end. */
#define ENTITY_KINDS(ROW)     \
    ROW(PLAYER, player)       \
    ROW(DUMMY, dummy)         \
    ROW(MARKER, marker)       \
    ROW(GUARD, guard)         \
    ROW(TROLL, troll)         \
    ROW(CROW, crow)           \
    ROW(TURRET, turret)       \
    ROW(BOLT, bolt)           \
    ROW(GRENADE, grenade)     \
    ROW(BALL, ball)           \
    ROW(CRATE, crate)         \
    ROW(BARREL, barrel)       \
    ROW(ATTRACTOR, attractor) \
    ROW(TREASURE, treasure)   \
    ROW(LANDING, landing)     \
    ROW(PING, ping)

#define KIND_ENUMERATOR(NAME, name) KIND_##NAME,
typedef enum { KIND_NONE, ENTITY_KINDS(KIND_ENUMERATOR) KIND_COUNT } EntityKind;
#undef KIND_ENUMERATOR

/* These take any number, because a newer server may know more kinds. */
const char *kind_name(EntityKind kind);
bool kind_is_creature(EntityKind kind);
bool kind_flies(EntityKind kind);
float kind_radius_m(EntityKind kind);

/* Whether it pushes other bodies aside, and how readily it is pushed itself. */
bool kind_jostles(EntityKind kind);
float kind_give(EntityKind kind);

/* Whether `spawn` and maps may place it. */
bool kind_is_placeable(EntityKind kind);

/* In any letter case. KIND_NONE if there is no such kind. */
EntityKind kind_by_name(const char *name);
