/* What the files of the fog share. Private to them. */
#pragma once

#include "shared/game/visibility.h"
#include "shared/physics/simd_lanes.h"
#include "shared/physics/spatial_grid.h"
#include "shared/sim/core/entity.h"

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
    _Atomic uint8_t in_bush; /* A CachedAnswer, looked up by the first who needs it. */
    float cone_m;
} IndexEntry;

/* Entities that are known by one rule, indexed by place. */
typedef struct {
    SpatialGrid *grid;
    Vec2 *points;
    IndexEntry *entries;
    int count;
} EntityIndex;

/* Who might be told of each of four events. It spares most viewers the full question. */
typedef struct {
    FloatLanes x, y;
    FloatLanes radius_m;
    IntLanes teams; /* A bit for each side whose players might be, wherever they are. */
    IntLanes actor_seat;
    IntLanes subject_seat;
} EventRanges;

/* Written by fog_update, and then only read. */
typedef struct {
    const World *world;
    int capacity;
    int entity_count;

    EntityIndex nearby;
    EntityIndex in_sight;
    float longest_cone_m;

    /* What each side knows whoever asks. TEAM_NONE's is what everyone does. */
    SlotSet shared[TEAM_COUNT];

    EventRanges *ranges;
    int event_count;
    int range_capacity;
} FogIndex;

/* Beside the index, it is room for answers. */
typedef struct Fog {
    FogIndex *index;
    bool is_reader;

    int *found;
    int found_capacity;
    SlotSet selected;
    uint16_t *slots;
    int slot_capacity;
    Event *events;
    int event_capacity;

    View view;
    /* Bots see much the same things, so each is worked out once a tick. By slot. */
    EntityView *cached;
    int cached_capacity;
    SlotSet is_cached;
    EntityView *entities;
    int entity_capacity;
} Fog;

void fog_measure_event_ranges(Fog *fog);

static inline Eye eye_of(const World *world, int seat, float margin_m)
{
    const bool is_warden = world->mode->sides == SIDES_THIEVES_AND_WARDENS &&
                           world->player_infos[seat].team == TEAM_ORANGE;
    const Entity *body = is_warden ? entity_find(world, world->players[seat].body) : NULL;
    return (Eye){world->terrain,
                 &world->tuning,
                 pawn_position(&world->players[seat].pawn),
                 .margin_m = clampf(margin_m, 0, FOG_MARGIN_MAX_M),
                 .is_torch = is_warden,
                 .facing_deg = body != NULL ? body->facing_deg : 0};
}

/* The dead still know what is nearby, but see nobody. */
static inline bool can_see(const World *world, int seat)
{
    return world->players[seat].body != ENTITY_NONE;
}
