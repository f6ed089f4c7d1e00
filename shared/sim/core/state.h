/* The data of a World and its entities, for the rules alone. Hosts go through world.h. */
#pragma once

#include <stddef.h>

#include "shared/ai/path.h"
#include "shared/game/view.h"
#include "shared/math/rng.h"
#include "shared/physics/flight.h"
#include "shared/vision/cone.h"

typedef struct World World;

enum { ORIGIN_NONE = -1, TIMER_OFF = -1 };

/* What is true of one entity, where a trait is true of its whole kind. */
typedef enum {
    MARK_BY_HAND = 1 << 0, /* Spawned from the console. */
    MARK_FROZEN = 1 << 1,
    MARK_HARMLESS = 1 << 2,
    MARK_WEIGHTLESS = 1 << 3,
    MARK_RELAUNCH = 1 << 4,  /* Its launch state no longer describes its flight. */
    MARK_PULLS_ALL = 1 << 5, /* An attractor that also bends throws and shells. */
    MARK_DISTURBED = 1 << 6, /* A player has changed it, and no creature has noticed yet. */
    MARK_LEFT_OPEN = 1 << 7, /* A door that a creature will shut, if it comes by. */
} EntityMark;

/* A creature's way to wherever it is going. */
typedef struct {
    Path path;
    Vec2 goal;
    int plan_wait_ticks;
    int dead_end; /* The path ends as near to the goal as it can get. */
    int jam_ticks;
} Navigation;

/* A copy of its map object's, which a large world could not keep in the cache. */
typedef struct {
    int first; /* Into Map.points. */
    int count; /* Zero for one that stands at its post. */
    bool loops;
} Route;

typedef struct {
    Awareness awareness;
    Navigation navigation;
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
    int pause_ticks; /* At each point of its route, */
    float look_deg;  /* where it looks this far to each side. */
    int reload_ticks;
    float wander_deg;
    float drowsiness; /* At 1, it takes twice as long to detect anyone, and lingers longer. */
    EntityId leader;  /* In a squad. A leader names itself. */
    int rank;
    /* Everything above is hashed as bytes, so it must leave no padding. */
    Stimuli stimuli;
    Route route;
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
    int bounces_left;
    float rewind_ticks; /* It meets bodies where its shooter saw them. */
} Projectile;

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
    float progress;   /* From 0 to 1. */
    uint32_t circuit; /* The hash of the name of the switch that it is, or is wired to. */
    int variant;
    EntityId link; /* What it follows or belongs to. */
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
        Mind mind;             /* Of a kind with TRAIT_CREATURE. */
        Projectile projectile; /* Of a kind with TRAIT_FLIES. */
    };
} Entity;

#define ENTITY_PLAIN_BYTES (offsetof(Entity, name) + NAME_BYTES)

typedef struct {
    Entity *slots;
    uint32_t *traits; /* By slot, so that a pass touches only the entities that concern it. */
    int capacity;
    int count;      /* No slot from here on is in use. */
    int first_free; /* No slot before this is empty. */
    int used;
    int by_hand_count;
    uint64_t refusals;     /* Spawns that there was no room for, on any map. */
    uint16_t *generations; /* Of every slot there could be, so that ids outlive a change of map. */
} EntityPool;

typedef enum {
    /* The pool adds these by itself. */
    TRAIT_EXISTS = 1 << 28,
    TRAIT_SENT = 1 << 29, /* All but the crates that clients know from the map. */
    TRAIT_ACTS = 1 << 30, /* It has a step, and does not fly. */
} PoolTrait;

typedef struct {
    Event *items;
    int capacity;
    int count;
    int published; /* The last step's. Those after them go out with the next. */
    int vital_lost;
    uint64_t dropped; /* Of any kind, on any map. */
} EventLog;

/* The console adds no more past this. A map may have any number. */
enum { ATTRACTORS_MAX = 64 };

typedef struct {
    int number;            /* One more than the challenge whose station they are in, or zero. */
    uint32_t targets_left; /* A bit for each. */
    int ticks;
    int slipping;
} ChallengeRun;

/* A seat's part in an artillery round, which outlasts a lost link. */
typedef struct {
    int enlisted;
    EntityId body; /* The last that had the next two. */
    Vec2 position;
    int health;
    int shell; /* A ShellType. */
    int is_ready;
    int aim, force, elevation;
    int is_out;
    int shell_wait_ticks; /* A lost input must not turn one press into two. */
    unsigned last_buttons;
} Gunner;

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
    int checkpoint; /* One more than the map object that they come back at, or zero. */
    int setbacks;   /* Since that checkpoint. */
    int crew_waits; /* They have told their companions to. */
    ChallengeRun challenge;
    Gunner gunner;
} Player;

/* A map object whose entity is gone, and when it comes back. */
typedef struct {
    int origin;
    int wait_ticks;
} Replacement;

typedef struct KindRules KindRules;
typedef struct WeaponRules WeaponRules;
typedef struct ModeRules ModeRules;
typedef struct Bodies Bodies;
typedef struct Senses Senses;

struct World {
    Tick tick;
    Rng rng;
    Tuning tuning;
    Round round;
    bool has_lobby; /* It goes back there when everyone has left. */
    bool in_lobby;
    const ModeInfo *mode;
    const ModeRules *mode_rules;
    const KindRules *const *kind_rules; /* By kind. The core knows content only through these. */
    const WeaponRules *const *weapon_rules;
    int treasures_out; /* On the floor or being carried. */
    int mode_value;    /* The mode's own, to use as it likes. Each round starts it at zero. */
    int next_warden;   /* The seat from which the next hunt's wardens are counted. */

    int seat_count;
    int seats_used; /* No seat from here on is taken. */
    PlayerInfo *player_infos;
    Player *players;

    const Map *map;
    int map_serial;
    int *spawn_points; /* The map objects that players may start at. */
    int spawn_point_count;
    Terrain *terrain;
    EntityPool entities;
    Replacement *replacements;
    int replacement_count;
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

/* NULL once it is gone. */
static inline Entity *entity_find(const World *world, EntityId id)
{
    const EntityPool *pool = &world->entities;
    const int slot = entity_id_slot(id);
    const bool alive = id != ENTITY_NONE && slot < pool->count && pool->slots[slot].id == id;
    return alive ? &pool->slots[slot] : NULL;
}

static inline Party entity_party(const Entity *entity)
{
    const int seat = entity->kind == KIND_PLAYER ? entity->maker.seat : SEAT_NONE;
    return (Party){entity->id, entity->kind, seat};
}

static inline Circle entity_circle(const Entity *entity)
{
    return (Circle){entity->position, kind_info(entity->kind)->radius_m};
}

static inline Cone entity_cone(const Entity *entity)
{
    return cone_make(entity->position, entity->facing_deg, entity->fov_deg, entity->range_m);
}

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
