/* The simulation. The same options, calls and inputs give the same state on every machine. */
#pragma once

#include "shared/base/error.h"
#include "shared/game/event.h"
#include "shared/game/input.h"
#include "shared/game/map/map.h"
#include "shared/game/scoreboard.h"
#include "shared/game/spawn.h"
#include "shared/game/tuning.h"
#include "shared/game/view.h"

typedef struct World World;

typedef struct {
    uint64_t seed;
    int seat_count; /* 1 to SEATS_MAX. */
    Tick first_tick;
    Tuning tuning;
} WorldOptions;

/* The map is borrowed until the next world_load, and must be playable in the mode. */
World *world_create(const WorldOptions *options, const Map *map, ModeId mode);
void world_destroy(World *world);

/* Starts a new round on another map or mode. The tick, seats and evening's totals go on. */
void world_load(World *world, const Map *map, ModeId mode);

/* All that a world needs for one map. Making and destroying one is slow, and safe on any thread. */
typedef struct Level Level;

Level *level_create(const Map *map, int seat_count);
void level_destroy(Level *level);

/* world_load with the slow part done. Afterwards `level` is the one that the world has left. */
void world_swap_level(World *world, Level *level, ModeId mode);

/* Advances one tick, with one input for each seat. Allocates nothing. */
void world_step(World *world, const Input *inputs);

/* True when the results have run their time. The next step starts another round on the same map,
 * unless the host calls world_load first. */
bool world_round_is_over(const World *world);

/* True with nobody playing and nothing spawned by hand, so that the host may stop stepping. */
bool world_is_idle(const World *world);

/* Returns the seat, or SEAT_NONE if all are taken. The name is cleaned and cut. */
int world_join(World *world, const char *name, bool bot);

/* The same for a person who is not ready yet: the seat starts away, with no body. */
int world_reserve(World *world, const char *name);

void world_leave(World *world, int seat);

/* Takes a seat's body out of play but keeps its standing, or brings it back. */
void world_set_away(World *world, int seat, bool away);

/* Sets the seat away. The wounded pay as for a death, so that pulling the plug is no escape.
 * True if that made events, which name the seat until the next step has published them. */
bool world_lose_link(World *world, int seat);

/* In the warm-up of a team match. A bot crosses the other way to keep the sides even, and with no
 * bot they may not grow too uneven. The error is for the player. */
bool world_switch_team(World *world, int seat, Error *error);

/* Marks a place for the seat's team, replacing their last mark. Any position is safe to pass. */
void world_ping(World *world, int seat, Vec2 position);

enum { SPAWNED_BY_HAND_MAX = 4096 };

/* What is spawned by hand stays from round to round, until the map changes. */
EntityId world_spawn(World *world, const Spawn *spawn, Error *error);

void world_set_tuning(World *world, const Tuning *tuning);

#define WIND_MAX_M_S2 100.0F
void world_set_wind(World *world, Vec2 wind);

Tick world_tick(const World *world);
const Map *world_map(const World *world);
const Terrain *world_terrain(const World *world);
const Tuning *world_tuning(const World *world);
const Round *world_round(const World *world);
int world_seat_count(const World *world);
const PlayerInfo *world_standings(const World *world);

/* Every event of the last step, unfiltered. Valid until the next. */
const Event *world_events(const World *world, int *count);

/* Slots in use are all below world_slot_count, which is at most world_slot_capacity. The capacity
 * changes only in world_load. */
int world_slot_count(const World *world);
int world_slot_capacity(const World *world);

/* What there has been no room for, since the world was created. */
typedef struct {
    uint64_t refused_spawns;
    uint64_t dropped_events;
} WorldOverflow;

WorldOverflow world_overflow(const World *world);

/* False for a slot that holds nothing to send: empty, or a crate that the map itself describes. */
bool world_capture(const World *world, int slot, EntityState *state);
OwnState world_own_state(const World *world, int seat);
