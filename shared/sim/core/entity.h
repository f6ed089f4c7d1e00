/* An entity as the rules see it, and the pool that they all live in. */
#pragma once

#include <stddef.h>

#include "shared/ai/awareness.h"
#include "shared/ai/path.h"
#include "shared/game/entity_state.h"
#include "shared/game/event.h"
#include "shared/game/spawn.h"
#include "shared/physics/flight.h"

typedef struct World World;

enum { ORIGIN_NONE = -1, TIMER_OFF = -1 };

/* What is true of one entity, where a trait is true of its whole kind. */
typedef enum {
    MARK_BY_HAND = 1 << 0, /* Spawned from the console. */
    MARK_FROZEN = 1 << 1,
    MARK_HARMLESS = 1 << 2,
    MARK_WEIGHTLESS = 1 << 3,
    MARK_RELAUNCH = 1 << 4, /* Its launch state no longer describes its flight. */
} Mark;

/* A creature's way to wherever it is going. */
typedef struct {
    Path path;
    Vec2 goal;
    int plan_wait_ticks;
    int dead_end; /* The path ends as near to the goal as it can get. */
    int jam_ticks;
} Journey;

/* A copy of its map object's, which a large world could not keep in the cache. */
typedef struct {
    int first; /* Into Map.points. */
    int count; /* Zero for one that stands at its post. */
    bool loops;
} Beat;

typedef struct {
    Awareness awareness;
    Journey journey;
    EntityId quarry; /* Whom it sees now. */
    EntityId last_spotted;
    EntityId hunted; /* Whom it was told to hunt, seen or not. */
    Vec2 post;
    float post_facing_deg;
    /* What it was spawned with, in place of its kind's. Negative where it was not. */
    float top_speed;
    float own_fov_deg;
    float own_range_m;
    int route_leg;
    float routine_phase; /* From 0 to 1, for a routine that is not a route. */
    int wait_ticks;
    int reload_ticks;
    float wander_deg;
    EntityId leader; /* In a squad. A leader names itself. */
    int rank;
    /* Everything above is hashed as bytes, so it must leave no padding. */
    Stimuli stimuli;
    Beat beat;
} Mind;

typedef struct {
    Flight flight;
    /* What clients are sent: they compute the flight from here on by its closed form. */
    Vec3 launch_position;
    Vec3 launch_velocity;
    Tick launch_tick;
    EntityId landing; /* The ring that warns of it. */
    int age_ticks;
    int damage;
    float rewind_ticks; /* It meets bodies where its shooter saw them. */
} Missile;

typedef struct {
    EntityId id; /* ENTITY_NONE in an empty slot. */
    EntityKind kind;
    unsigned marks;
    unsigned flags; /* EntityFlag bits, which clients see. */
    int origin;     /* The map object that it came from. */
    Party maker;    /* Who answers for the harm it does. A player is their own maker. */
    Team team;
    WeaponId weapon;
    Vec2 position;
    Vec2 velocity;
    float facing_deg;
    Vec2 size;
    float strength;
    int health;
    int full_health;
    int action_ticks;  /* Left of a swing or an aim. */
    int timer_ticks;   /* Left of a fuse or a life. */
    int squeeze_ticks; /* Left of passing through other bodies, to get out of a jam. */
    float fov_deg;
    float range_m;
    int seen_first; /* Its run in a batch of this tick's sight pairs. */
    int seen_count;
    char name[NAME_BYTES];
    /* Everything above is hashed as bytes, so it must leave no padding. */
    union {
        Mind mind;       /* Of a kind with TRAIT_CREATURE. */
        Missile missile; /* Of a kind with TRAIT_FLIES. */
    };
} Entity;

#define ENTITY_PLAIN_BYTES (offsetof(Entity, name) + NAME_BYTES)

typedef struct {
    Entity *slots;
    uint16_t *traits; /* By slot, so that a pass touches only the entities that concern it. */
    int capacity;
    int count;      /* No slot from here on is in use. */
    int first_free; /* No slot before this is empty. */
    int used;
    int by_hand_count;
    uint64_t refusals;     /* Spawns that there was no room for, on any map. */
    uint16_t *generations; /* Of every slot there could be, so that ids outlive a change of map. */
} EntityPool;

/* As a world fills, the least important are refused first. */
typedef enum {
    IMPORTANCE_LOW, /* A creature's bolt. */
    IMPORTANCE_NORMAL,
    IMPORTANCE_HIGH, /* A player's body or a treasure, which always has room. */
} Importance;

/* The slots that a world needs for that map. */
int entity_capacity_for(int seat_count, int placed_count);

/* False, and counted as a refusal, if what room is left is kept for more important things. */
bool entity_is_admitted(World *world, Importance importance);

/* Creates it and runs its kind's `start`. NULL if it is not admitted. Entities never move in
 * memory, so a pointer holds until that entity is removed. */
Entity *entity_spawn(World *world, const Spawn *spawn);
void entity_remove(World *world, Entity *entity);

/* NULL once it is gone. */
Entity *entity_find(const World *world, EntityId id);
Entity *entity_find_named(const World *world, const char *name);

/* The first entity from `slot` on that has any of these traits, or NULL. */
static inline Entity *entity_from_slot(const EntityPool *pool, int slot, unsigned traits)
{
    for (; slot < pool->count; slot++) {
        if (pool->traits[slot] & traits) {
            return &pool->slots[slot];
        }
    }
    return NULL;
}

/* In slot order. The body may spawn and remove entities. */
#define FOR_EACH_WITH(traits, entity, world)                                                    \
    for (Entity * (entity) = entity_from_slot(&(world)->entities, 0, traits); (entity) != NULL; \
         (entity) = entity_from_slot(&(world)->entities,                                        \
                                     (int)((entity) - (world)->entities.slots) + 1, traits))

#define FOR_EACH_ENTITY(entity, world) FOR_EACH_WITH (TRAIT_EXISTS, entity, world)

Party entity_party(const Entity *entity);
Circle entity_circle(const Entity *entity);

/* Counts the timer down. True on the tick that it runs out. */
bool entity_timer_rings(Entity *entity);
