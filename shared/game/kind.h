/* The kinds of entity. Each row names a `KindRules kind_<name>` defined in a file of its own. */
#pragma once

#include <stdbool.h>

#include "shared/game/tuning.h"

/* A row is: enumerator, name, and the client's function that draws it.
 * The order is on the wire and in recordings: add rows at the end. */
#define ENTITY_KINDS(ROW)                       \
    ROW(PLAYER, player, figure_player)          \
    ROW(DUMMY, dummy, figure_dummy)             \
    ROW(MARKER, marker, figure_marker)          \
    ROW(GUARD, guard, figure_guard)             \
    ROW(TROLL, troll, figure_troll)             \
    ROW(CROW, crow, figure_crow)                \
    ROW(TURRET, turret, figure_turret)          \
    ROW(BOLT, bolt, figure_bolt)                \
    ROW(GRENADE, grenade, figure_grenade)       \
    ROW(BALL, ball, figure_ball)                \
    ROW(CRATE, crate, figure_none)              \
    ROW(BARREL, barrel, figure_barrel)          \
    ROW(ATTRACTOR, attractor, figure_attractor) \
    ROW(TREASURE, treasure, figure_treasure)    \
    ROW(LANDING, landing, figure_landing)       \
    ROW(PING, ping, figure_ping)

#define KIND_ENUMERATOR(NAME, ...) KIND_##NAME,
typedef enum { KIND_NONE, ENTITY_KINDS(KIND_ENUMERATOR) KIND_COUNT } EntityKind;
#undef KIND_ENUMERATOR

/* These take any number, because a newer server may know more kinds. */
const char *kind_name(EntityKind kind);
bool kind_is_creature(EntityKind kind);
bool kind_flies(EntityKind kind);
bool kind_is_sign(EntityKind kind); /* Only a mark for players' eyes, such as a ping. */
bool kind_is_obstacle(EntityKind kind);
float kind_radius_m(EntityKind kind);

/* What a player soon learns about a creature, and so what a bot may know. */
bool kind_is_hostile(EntityKind kind);
bool kind_hears(EntityKind kind);
bool kind_investigates(EntityKind kind); /* It comes to look at a noise. */
bool kind_sweeps(EntityKind kind);
bool kind_is_stabbed_if_calm(EntityKind kind);
float kind_turn_rate_deg_s(EntityKind kind, const Tuning *tuning);

/* Of a creature's blow. Zero for one that shoots, and for anything else. */
float kind_reach_m(EntityKind kind, const Tuning *tuning);

/* Whether it pushes other bodies aside, and how readily it is pushed itself. */
bool kind_jostles(EntityKind kind);
float kind_give(EntityKind kind);

/* Whether `spawn` and maps may place it. */
bool kind_is_placeable(EntityKind kind);

/* In any letter case. KIND_NONE if there is no such kind. */
EntityKind kind_by_name(const char *name);
