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
#include "shared/sim/roster.h"

typedef struct {
    uint64_t seed;
    int seat_count; /* 1 to SEATS_MAX. */
    Tick first_tick;
    Tuning tuning;
    bool lobby;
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
