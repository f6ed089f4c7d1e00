#include "shared/sim/world.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/furnish.h"
#include "shared/sim/core/missile.h"
#include "shared/sim/core/player_turn.h"
#include "shared/sim/core/round.h"
#include "shared/sim/core/seats.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/objects/attractor.h"
#include "shared/sim/objects/obstacles.h"

enum {
    PATH_TILES_PER_SEARCH = 4096,
    PATH_TILES_PER_TICK = 3000,
};

static void step_entities(World *world, unsigned trait)
{
    FOR_EACH_WITH (trait, entity, world) {
        kind_table[entity->kind]->step(world, entity);
    }
}

void world_step(World *world, const Input *inputs)
{
    events_open(&world->events);
    round_open_tick(world);
    world->tick++;
    bodies_index(world);
    attractors_gather(world);
    pathfinder_set_budget(world->pathfinder, PATH_TILES_PER_TICK);

    players_take_turns(world, inputs);
    step_entities(world, TRAIT_ACTS);
    bodies_separate(world);
    step_entities(world, TRAIT_FLIES);
    furnish_replace_due(world);
    round_close_tick(world);

    bodies_record(world);
    senses_look(world);
    events_publish(&world->events, world->tick);
}

struct Level {
    const Map *map;
    Terrain *terrain;
    Pathfinder *pathfinder;
    EntityPool entities;
    Vacancy *vacancies;
    uint64_t *swing_victims;
    Attractor *attractors;
    EventLog events;
    Bodies *bodies;
    Senses *senses;
};

Level *level_create(const Map *map, int seat_count)
{
    const int placed = map_entity_count(map);
    const int capacity = entity_capacity_for(seat_count, placed);
    Level *level = NEW(Level);
    *level = (Level){
        .map = map,
        .terrain = map_build_terrain(map, LOOSE_OBSTACLES_MAX),
        .pathfinder = pathfinder_create(PATH_TILES_PER_SEARCH),
        .entities = {.slots = NEW_ARRAY(Entity, capacity),
                     .capacity = capacity,
                     .traits = NEW_ARRAY(uint16_t, capacity)},
        .vacancies = NEW_ARRAY(Vacancy, placed),
        .swing_victims = NEW_ARRAY(uint64_t, seat_count * (capacity / 64 + 1)),
        .attractors = NEW_ARRAY(Attractor, placed + ATTRACTORS_MAX),
        .bodies = bodies_create(capacity),
        .senses = senses_create(capacity),
    };
    pathfinder_prepare(level->pathfinder, level->terrain);
    events_reset(&level->events, capacity);
    memory_touch(level->entities.slots, (size_t)min_int(placed, capacity) * sizeof(Entity));
    return level;
}

void level_destroy(Level *level)
{
    if (level != NULL && level->map != NULL) {
        terrain_destroy(level->terrain);
        pathfinder_destroy(level->pathfinder);
        free(level->entities.slots);
        free(level->entities.traits);
        free(level->vacancies);
        free(level->swing_victims);
        free(level->attractors);
        free(level->events.items);
        bodies_destroy(level->bodies);
        senses_destroy(level->senses);
    }
    free(level);
}

static Level level_of(const World *world)
{
    return (Level){world->map,       world->terrain,       world->pathfinder, world->entities,
                   world->vacancies, world->swing_victims, world->attractors, world->events,
                   world->bodies,    world->senses};
}

void world_load(World *world, const Map *map, ModeId mode)
{
    Level *level = level_create(map, world->seat_count);
    world_swap_level(world, level, mode);
    level_destroy(level);
}

void world_swap_level(World *world, Level *level, ModeId mode)
{
    REQUIRE((unsigned)mode < MODE_COUNT);
    const Level left = level_of(world);
    world->map = level->map;
    world->map_serial++;
    world->terrain = level->terrain;
    world->pathfinder = level->pathfinder;
    world->entities = level->entities;
    world->entities.refusals = left.entities.refusals;
    world->entities.generations = left.entities.generations;
    world->vacancies = level->vacancies;
    world->swing_victims = level->swing_victims;
    world->attractors = level->attractors;
    world->attractors_changed = true;
    world->events = level->events;
    world->events.dropped = left.events.dropped;
    world->bodies = level->bodies;
    world->senses = level->senses;
    *level = left;

    const bool same_sides = world->mode != NULL && world->mode->sides == mode_info(mode)->sides;
    world->round.mode = mode;
    world->mode = mode_info(mode);
    world->mode_rules = mode_table[mode];
    if (!same_sides) {
        seats_deal_teams(world);
    }
    round_prepare(world);
}

World *world_create(const WorldOptions *options, const Map *map, ModeId mode)
{
    REQUIRE(options->seat_count >= 1 && options->seat_count <= SEATS_MAX);
    World *world = NEW(World);
    world->tick = options->first_tick;
    world->rng = rng_make(options->seed);
    world->tuning = options->tuning;
    world->seat_count = options->seat_count;
    world->standings = NEW_ARRAY(PlayerInfo, options->seat_count);
    world->players = NEW_ARRAY(Player, options->seat_count);
    world->entities.generations = NEW_ARRAY(uint16_t, ENTITY_SLOTS_MAX);
    world_load(world, map, mode);
    return world;
}

void world_destroy(World *world)
{
    if (world != NULL) {
        Level *level = NEW(Level);
        *level = level_of(world);
        level_destroy(level);
        free(world->entities.generations);
        free(world->standings);
        free(world->players);
        free(world);
    }
}

bool world_is_idle(const World *world)
{
    /* A deserted round takes one more step to be cleared away. */
    const bool at_rest = world->mode->endless || world->round.phase == PHASE_WAITING;
    return world->seats_used == 0 && world->entities.by_hand_count == 0 && at_rest;
}

void world_set_tuning(World *world, const Tuning *tuning)
{
    world->tuning = *tuning;
    missiles_relaunch(world);
}

void world_set_wind(World *world, Vec2 wind)
{
    world->round.wind = vec2(clampf(wind.x, -WIND_MAX_M_S2, WIND_MAX_M_S2),
                             clampf(wind.y, -WIND_MAX_M_S2, WIND_MAX_M_S2));
    missiles_relaunch(world);
}

Tick world_tick(const World *world)
{
    return world->tick;
}

const Map *world_map(const World *world)
{
    return world->map;
}

const Terrain *world_terrain(const World *world)
{
    return world->terrain;
}

const Tuning *world_tuning(const World *world)
{
    return &world->tuning;
}

const Round *world_round(const World *world)
{
    return &world->round;
}

int world_slot_count(const World *world)
{
    return world->entities.count;
}

int world_slot_capacity(const World *world)
{
    return world->entities.capacity;
}

WorldOverflow world_overflow(const World *world)
{
    return (WorldOverflow){world->entities.refusals, world->events.dropped};
}
