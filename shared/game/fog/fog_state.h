/* The inside of a Fog, shared by its files. */
#pragma once

#include "shared/game/core/world_state.h"
#include "shared/game/fog.h"
#include "shared/physics/spatial_grid.h"

enum { SLOT_SET_WORDS = ENTITY_SLOTS_MAX / 64 + 1 };

typedef struct {
    uint64_t words[SLOT_SET_WORDS];
} SlotSet;

static inline void slot_set_add(SlotSet *set, int slot)
{
    set->words[slot / 64] |= UINT64_C(1) << slot % 64;
}

static inline bool slot_set_has(const SlotSet *set, int slot)
{
    return (set->words[slot / 64] >> slot % 64 & 1) != 0;
}

/* What decides whether an entity is known, packed so that a query need not touch the entity. */
typedef struct {
    uint16_t slot;
    uint16_t traits;
    int16_t seat;
    bool needs_sight;
    float cone_m;
} Presence;

struct Fog {
    const World *world;
    int capacity;

    /* Of what can be near or in sight. */
    SpatialGrid *grid;
    Vec2 *points;
    Presence *presences;
    int *found;
    float longest_cone_m;

    /* What each side knows whoever asks. TEAM_NONE's is what everyone does. */
    SlotSet shared[TEAM_COUNT];
    SlotSet selected;
    uint16_t *slots;

    View view;
    /* Bots see much the same things, so each is worked out once a tick. By slot. */
    Sighting *sighted;
    int sighted_capacity;
    SlotSet is_sighted;
    Sighting *sightings;
    int sighting_capacity;
    Event *events;
    int event_capacity;
};
