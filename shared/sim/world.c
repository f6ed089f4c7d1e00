#include "shared/sim/world.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/client_terrain.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/map_spawner.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/projectile.h"
#include "shared/sim/core/round.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/core/spawn_point.h"

enum {
    PATH_TILES_PER_SEARCH = 4096,
    PATH_TILES_PER_TICK = 3000,
};

/* Each row of the content tables finds its rules by its name. This is all that binds them. */
#define DECLARE_KIND(NAME, name, ...) extern const KindRules kind_##name;
#define DECLARE_WEAPON(NAME, name, ...) extern const WeaponRules weapon_##name;
#define DECLARE_MODE(NAME, name, ...) extern const ModeRules mode_##name;
KIND_TABLE(DECLARE_KIND)
WEAPON_TABLE(DECLARE_WEAPON)
MODE_TABLE(DECLARE_MODE)

#define RULES_OF_KIND(NAME, name, ...) &kind_##name,
#define RULES_OF_WEAPON(NAME, name, ...) &weapon_##name,
#define RULES_OF_MODE(NAME, name, ...) &mode_##name,
static const KindRules no_rules = {0};
static const KindRules *const kind_table[KIND_COUNT] = {&no_rules, KIND_TABLE(RULES_OF_KIND)};
static const WeaponRules *const weapon_table[WEAPON_COUNT] = {WEAPON_TABLE(RULES_OF_WEAPON)};
static const ModeRules *const mode_table[MODE_COUNT] = {MODE_TABLE(RULES_OF_MODE)};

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
    projectiles_gather_attractors(world);
    pathfinder_set_budget(world->pathfinder, PATH_TILES_PER_TICK);

    players_take_turns(world, inputs);
    step_entities(world, TRAIT_ACTS);
    bodies_separate(world);
    step_entities(world, TRAIT_FLIES);
    map_spawner_replace_due(world);
    round_close_tick(world);

    bodies_record(world);
    senses_look(world);
    events_publish(&world->events, world->tick);
}

struct Level {
    const Map *map;
    int *spawn_points;
    int spawn_point_count;
    Terrain *terrain;
    Pathfinder *pathfinder;
    EntityPool entities;
    Replacement *replacements;
    uint64_t *swing_victims;
    Attractor *attractors;
    EventLog events;
    Bodies *bodies;
    Senses *senses;
};

Level *level_create(const Map *map, int seat_count)
{
    const int placed = map_entity_count(map);
    const int capacity = entity_capacity_for(seat_count, placed + SPAWNED_BY_HAND_MAX);
    Level *level = NEW(Level);
    *level = (Level){
        .map = map,
        .spawn_points = spawn_points_list(map),
        .spawn_point_count = map_count(map, MAP_SPAWN),
        .terrain = map_build_terrain(map, LOOSE_OBSTACLES_MAX),
        .pathfinder = pathfinder_create(PATH_TILES_PER_SEARCH),
        .entities = {.slots = NEW_ARRAY(Entity, capacity),
                     .capacity = capacity,
                     .traits = NEW_ARRAY(uint32_t, capacity)},
        .replacements = NEW_ARRAY(Replacement, placed),
        .swing_victims = NEW_ARRAY(uint64_t, seat_count * (capacity / 64 + 1)),
        .attractors = NEW_ARRAY(Attractor, placed + ATTRACTORS_MAX + 2 * seat_count),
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
        free(level->spawn_points);
        terrain_destroy(level->terrain);
        pathfinder_destroy(level->pathfinder);
        free(level->entities.slots);
        free(level->entities.traits);
        free(level->replacements);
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
    return (Level){world->map,          world->spawn_points,  world->spawn_point_count,
                   world->terrain,      world->pathfinder,    world->entities,
                   world->replacements, world->swing_victims, world->attractors,
                   world->events,       world->bodies,        world->senses};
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
    world->spawn_points = level->spawn_points;
    world->spawn_point_count = level->spawn_point_count;
    world->terrain = level->terrain;
    world->pathfinder = level->pathfinder;
    world->entities = level->entities;
    world->entities.refusals = left.entities.refusals;
    world->entities.generations = left.entities.generations;
    world->replacements = level->replacements;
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
    world->round.stage = 0;
    /* Bots do not go on through a rotation or a campaign once everyone has left. */
    world->in_lobby |= world->has_lobby && world->round.phase == PHASE_RESULTS &&
                       people_seated(world) == 0 && !mode_info(mode)->endless;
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
    world->has_lobby = options->lobby;
    world->in_lobby = options->lobby && !mode_info(mode)->endless;
    world->kind_rules = kind_table;
    world->weapon_rules = weapon_table;
    world->seat_count = options->seat_count;
    world->player_infos = NEW_ARRAY(PlayerInfo, options->seat_count);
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
        free(world->player_infos);
        free(world->players);
        free(world);
    }
}

bool world_is_idle(const World *world)
{
    /* A deserted round takes one more step to be cleared away. */
    const bool at_rest =
        world->mode->endless || world->round.phase == PHASE_WAITING || world->in_lobby;
    return world->seats_used == 0 && world->entities.by_hand_count == 0 && at_rest;
}

void world_set_tuning(World *world, const Tuning *tuning)
{
    world->tuning = *tuning;
    projectiles_relaunch(world);
}

void world_set_wind(World *world, Vec2 wind)
{
    projectiles_set_wind(world, vec2(clampf(wind.x, -WIND_MAX_M_S2, WIND_MAX_M_S2),
                                     clampf(wind.y, -WIND_MAX_M_S2, WIND_MAX_M_S2)));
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

static int count_with(const World *world, unsigned traits)
{
    int count = 0;
    FOR_EACH_WITH (traits, entity, world) {
        count++;
    }
    return count;
}

static bool check_place(const World *world, const Spawn *spawn, Error *error)
{
    const TileGrid *tiles = &world->map->tiles;
    const Vec2 at = spawn->position;
    if (!(at.x >= 0 && at.y >= 0 && at.x < (float)tiles->width && at.y < (float)tiles->height)) {
        return error_set(error, "(%g, %g) is outside the map, which is %d by %d", (double)at.x,
                         (double)at.y, tiles->width, tiles->height);
    }
    const float height_m = (float)spawn_keys_get(&spawn->keys, SPAWN_Z, 0);
    if (kind_has(spawn->kind, TRAIT_WALKS | TRAIT_FLIES) &&
        terrain_depth(world->terrain, (Circle){at, 0.001F}, height_m) > 0) {
        return error_set(error, "(%g, %g) is inside a wall or an obstacle", (double)at.x,
                         (double)at.y);
    }
    return true;
}

static float widest_walker_m(void)
{
    float radius_m = 0;
    for (EntityKind kind = KIND_NONE; kind < KIND_COUNT; kind++) {
        radius_m = maxf(radius_m, kind_has(kind, TRAIT_WALKS) ? kind_radius_m(kind) : 0);
    }
    return radius_m;
}

/* Tries it on the terrain and takes it off again, so that a refusal changes nothing. */
static bool check_obstacle(World *world, const Spawn *spawn, Error *error)
{
    const EntityId trial = UINT32_MAX;
    const Vec2 size = vec2((float)spawn_keys_get(&spawn->keys, SPAWN_WIDTH, 1),
                           (float)spawn_keys_get(&spawn->keys, SPAWN_HEIGHT, 1));
    const float facing_deg = (float)spawn_keys_get(&spawn->keys, SPAWN_FACING, 0);
    const EntityView thing = {trial, spawn->kind, .position = spawn->position, .size = size,
                              .facing_deg = facing_deg};
    if (!obstacle_add(world->terrain, &thing)) {
        return error_set(error, "at most %d crates and barrels can be spawned",
                         LOOSE_OBSTACLES_MAX);
    }
    Circle widest_body = {spawn->position, widest_walker_m()};
    const bool leaves_room = terrain_nearest_free(world->terrain, widest_body, &widest_body.centre);
    terrain_remove_obstacle(world->terrain, trial);
    return leaves_room ||
           error_set(error, "that %s would leave no floor to stand on", kind_name(spawn->kind));
}

static bool check_spawn(const World *world, const Spawn *spawn, Error *error)
{
    if (!kind_is_placeable(spawn->kind)) {
        return error_set(error, "a %s cannot be spawned", kind_name(spawn->kind));
    }
    if (world->entities.by_hand_count >= SPAWNED_BY_HAND_MAX) {
        return error_set(error, "at most %d entities can be spawned", SPAWNED_BY_HAND_MAX);
    }
    if (kind_has(spawn->kind, TRAIT_ATTRACTS) &&
        count_with(world, TRAIT_ATTRACTS) >= ATTRACTORS_MAX) {
        return error_set(error, "there can be at most %d attractors", ATTRACTORS_MAX);
    }
    const char *target = spawn->keys.target;
    if (target[0] != '\0' && entity_find_named(world, target) == NULL) {
        return error_set(error, "there is no entity named '%s' to hunt", target);
    }
    return check_place(world, spawn, error);
}

EntityId world_spawn(World *world, const Spawn *spawn, Error *error)
{
    if (!check_spawn(world, spawn, error) ||
        (kind_is_obstacle(spawn->kind) && !check_obstacle(world, spawn, error))) {
        return ENTITY_NONE;
    }
    Entity *entity = entity_spawn(world, spawn);
    if (entity == NULL) {
        error_set(error, "the world is full");
        return ENTITY_NONE;
    }
    if (kind_has(entity->kind, TRAIT_OPENS)) {
        entity->position =
            tile_centre(floor_to_int(entity->position.x), floor_to_int(entity->position.y));
    }
    if (kind_is_obstacle(entity->kind)) {
        entity_add_to_terrain(world, entity);
        map_spawner_make_way(world);
    }
    entity->marks |= MARK_BY_HAND;
    world->entities.by_hand_count++;
    return entity->id;
}

const Event *world_events(const World *world, int *count)
{
    *count = world->events.published;
    return world->events.items;
}

OwnState world_own_state(const World *world, int seat)
{
    if (seat < 0 || seat >= world->seat_count) {
        return (OwnState){0};
    }
    const Player *player = &world->players[seat];
    return (OwnState){player->body, max_int(player->respawn_ticks, 0), player->objective_step,
                      player->pawn};
}

bool world_round_is_over(const World *world)
{
    return round_is_over(world);
}

bool world_capture(const World *world, int slot, EntityState *state)
{
    return entity_capture(world, slot, state);
}
