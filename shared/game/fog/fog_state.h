/* The inside of a Fog, shared by its files. */
#pragma once

#include "shared/game/core/world_state.h"
#include "shared/game/fog.h"
#include "shared/physics/spatial_grid.h"

enum {
    SLOT_SET_WORDS = ENTITY_SLOTS_MAX / 64 + 1
};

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

struct Fog {
    const World *world;
    int capacity;

    /* Of what can be near or in sight. */
    SpatialGrid *grid;
    Vec2 *points;
    uint16_t *grid_slots;
    int *found;
    float longest_cone_m;

    /* What each side knows whoever asks. TEAM_NONE's is what everyone does. */
    SlotSet shared[TEAM_COUNT];
    SlotSet selected;
    uint16_t *slots;

    View view;
    Sighting *sightings;
    int sighting_capacity;
    Event *events;
    int event_capacity;
};
