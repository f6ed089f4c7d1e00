#include "shared/game/world.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/core/bodies.h"
#include "shared/game/core/furnish.h"
#include "shared/game/core/missile.h"
#include "shared/game/core/player_turn.h"
#include "shared/game/core/round.h"
#include "shared/game/core/seats.h"
#include "shared/game/core/senses.h"
#include "shared/game/things/attractor.h"
#include "shared/game/things/obstacles.h"

enum {
    PATH_TILES_PER_SEARCH = 4096,
    PATH_TILES_PER_TICK = 3000,
};

static void step_entities(World *world, Trait trait)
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

static void unload(World *world)
{
    if (world->map != NULL) {
        terrain_destroy(world->terrain);
        bodies_destroy(world->bodies);
        senses_destroy(world->senses);
        free(world->entities.slots);
        free(world->entities.traits);
        free(world->vacancies);
        free(world->swing_victims);
        free(world->attractors);
        free(world->events.items);
    }
}

bool world_can_hold(const Map *map, Error *error)
{
    const int placed = furnish_entity_count(map);
    return placed <= PLACED_BY_MAP_MAX ||
           error_set(error, "the map places %d things, counting %d to a squad: the limit is %d",
                     placed, MAP_SQUAD_SIZE, PLACED_BY_MAP_MAX);
}

Terrain *world_prepare_terrain(const Map *map)
{
    return map_build_terrain(map, LOOSE_OBSTACLES_MAX);
}

void world_load(World *world, const Map *map, ModeId mode)
{
    world_load_prepared(world, map, world_prepare_terrain(map), mode);
}

void world_load_prepared(World *world, const Map *map, Terrain *terrain, ModeId mode)
{
    REQUIRE((unsigned)mode < MODE_COUNT);
    unload(world);
    const int placed = furnish_entity_count(map);
    const int capacity = entity_capacity_for(world, placed);
    world->map = map;
    world->map_serial++;
    world->attractors_changed = true;
    world->terrain = terrain;
    pathfinder_prepare(world->pathfinder, world->terrain);
    world->entities = (EntityPool){.slots = NEW_ARRAY(Entity, capacity),
                                   .capacity = capacity,
                                   .traits = NEW_ARRAY(uint16_t, capacity),
                                   .refusals = world->entities.refusals,
                                   .generations = world->entities.generations};
    world->vacancies = NEW_ARRAY(Vacancy, placed);
    world->swing_victims = NEW_ARRAY(uint64_t, world->seat_count * swing_victim_words(world));
    world->attractors = NEW_ARRAY(Attractor, placed + ATTRACTORS_MAX);
    events_reset(&world->events, capacity);
    world->bodies = bodies_create(capacity);
    world->senses = senses_create(capacity);

    const bool same_sides = world->mode != NULL && world->mode->sides == mode_table[mode]->sides;
    world->round.mode = mode;
    world->mode = mode_table[mode];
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
    world->standings = NEW_ARRAY(Standing, options->seat_count);
    world->players = NEW_ARRAY(Player, options->seat_count);
    world->entities.generations = NEW_ARRAY(uint16_t, ENTITY_SLOTS_MAX);
    world->pathfinder = pathfinder_create(PATH_TILES_PER_SEARCH);
    world_load(world, map, mode);
    return world;
}

void world_destroy(World *world)
{
    if (world != NULL) {
        unload(world);
        pathfinder_destroy(world->pathfinder);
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
