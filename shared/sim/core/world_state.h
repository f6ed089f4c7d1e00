/* The inside of a World, for the rules alone. Everything else goes through world.h. */
#pragma once

#include "shared/math/rng.h"
#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"
#include "shared/sim/core/kind_rules.h"
#include "shared/sim/core/mode_rules.h"
#include "shared/sim/world.h"

/* The console adds no more past this. A map may have any number. */
enum { ATTRACTORS_MAX = 64 };

/* A seat's state beyond its standing. Every member is 4 bytes, so that it hashes as bytes. */
typedef struct {
    EntityId body;
    Pawn pawn;
    int respawn_ticks;
    int protection_ticks;
    int unhurt_ticks;
    int revival_ticks;
    int footstep_ticks;
    float swing_rewind_ticks; /* Fixed for the swing, so that it cannot search the past. */
    Party last_rival;         /* The last to hit them, */
    WeaponId last_rival_weapon;
    int credit_ticks; /* who is credited with a death for this much longer. */
    EntityId ping;
    int objective_step;
    int objective_ticks;
} Player;

/* A map object whose entity is gone, and when it comes back. */
typedef struct {
    int origin;
    int wait_ticks;
} Vacancy;

typedef struct Bodies Bodies;
typedef struct Senses Senses;

struct World {
    Tick tick;
    Rng rng;
    Tuning tuning;
    Round round;
    const ModeInfo *mode;
    const ModeRules *mode_rules;
    int treasures_out; /* On the floor or being carried. */
    bool station_wind; /* The range is blowing a wind of its own. */

    int seat_count;
    int seats_used; /* No seat from here on is taken. */
    PlayerInfo *standings;
    Player *players;

    const Map *map;
    int map_serial;
    Terrain *terrain;
    EntityPool entities;
    Vacancy *vacancies;
    int vacancy_count;
    uint64_t *swing_victims; /* For each seat, a bit for each slot. */
    Attractor *attractors;
    int attractor_count;
    int universal_attractor_count; /* Those spawned by hand, which come first. */
    bool attractors_changed;
    EventLog events;

    /* Derived from the above on each tick. */
    Bodies *bodies;
    Senses *senses;
    Pathfinder *pathfinder;
};

static inline int swing_victim_words(const World *world)
{
    return world->entities.capacity / 64 + 1;
}

/* Those whom the seat's latest swing has hurt. */
static inline uint64_t *swing_victims_of(const World *world, int seat)
{
    return &world->swing_victims[seat * swing_victim_words(world)];
}
