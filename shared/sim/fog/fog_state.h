/* The inside of a Fog, shared by its files. */
#pragma once

#include "shared/physics/spatial_grid.h"
#include "shared/sim/core/world_state.h"
#include "shared/sim/fog.h"

enum { SLOT_SET_WORDS = ENTITY_SLOTS_MAX / 64 + 1 };

typedef struct {
    uint64_t words[SLOT_SET_WORDS];
} SlotSet;

static inline void slot_set_add(SlotSet *set, int slot)
{
    set->words[(unsigned)slot / 64] |= UINT64_C(1) << (unsigned)slot % 64;
}

static inline bool slot_set_has(const SlotSet *set, int slot)
{
    return (set->words[(unsigned)slot / 64] >> (unsigned)slot % 64 & 1) != 0;
}

/* What decides whether an entity is known, packed so that a query need not touch the entity. */
typedef struct {
    uint16_t slot;
    int16_t seat;
    bool walks;
    bool is_creature;
    uint8_t in_bush; /* A CachedAnswer, looked up by the first who needs it. */
    float cone_m;
} Presence;

/* Entities that are known by one rule, indexed by place. */
typedef struct {
    SpatialGrid *grid;
    Vec2 *points;
    Presence *presences;
    int count;
} Gathering;

/* Who might be told of an event. It spares most viewers the full question. */
typedef struct {
    Vec2 position;
    float radius_m;
    unsigned teams; /* A bit for each side whose players might be, wherever they are. */
    int actor_seat;
    int subject_seat;
} Reach;

struct Fog {
    const World *world;
    int capacity;
    int entity_count;

    Gathering nearby;
    Gathering in_sight;
    int *found;
    float longest_cone_m;

    /* What each side knows whoever asks. TEAM_NONE's is what everyone does. */
    SlotSet shared[TEAM_COUNT];
    SlotSet selected;
    uint16_t *slots;

    View view;
    /* Bots see much the same things, so each is worked out once a tick. By slot. */
    EntityView *sighted;
    int sighted_capacity;
    SlotSet is_sighted;
    EntityView *entities;
    int sighting_capacity;

    Reach *reaches; /* By event. */
    int reach_count;
    int reach_capacity;
    Event *events;
    int event_capacity;
};

/* The last part of fog_update. */
void fog_measure_reaches(Fog *fog);
