#include "shared/sim/fog.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/sim/fog_state.h"

#define GRID_CELL_M 16.0F

Fog *fog_create(void)
{
    Fog *fog = NEW(Fog);
    fog->index = NEW(FogIndex);
    return fog;
}

Fog *fog_create_reader(const Fog *fog)
{
    Fog *reader = NEW(Fog);
    reader->index = fog->index;
    reader->is_reader = true;
    return reader;
}

static EntityIndex index_make(int capacity)
{
    return (EntityIndex){.grid = spatial_grid_create(capacity, GRID_CELL_M),
                         .points = NEW_ARRAY(Vec2, capacity),
                         .entries = NEW_ARRAY(IndexEntry, capacity)};
}

static void index_release(EntityIndex *group)
{
    if (group->grid != NULL) {
        spatial_grid_destroy(group->grid);
    }
    free(group->points);
    free(group->entries);
}

void fog_destroy(Fog *fog)
{
    if (fog == NULL) {
        return;
    }
    if (!fog->is_reader) {
        index_release(&fog->index->nearby);
        index_release(&fog->index->in_sight);
        free(fog->index->ranges);
        free(fog->index);
    }
    free(fog->found);
    free(fog->slots);
    free(fog->events);
    free(fog->cached);
    free(fog->entities);
    free(fog);
}

static void make_room_in_index(FogIndex *index, int capacity)
{
    if (capacity > index->capacity) {
        index_release(&index->nearby);
        index_release(&index->in_sight);
        index->capacity = capacity;
        index->nearby = index_make(capacity);
        index->in_sight = index_make(capacity);
    }
}

static void make_room_for_answers(Fog *fog)
{
    const int capacity = fog->index->capacity;
    fog->found = memory_reserve(fog->found, &fog->found_capacity, capacity, sizeof(int));
    fog->slots = memory_reserve(fog->slots, &fog->slot_capacity, capacity, sizeof(uint16_t));
}

/* Readers who race to fill the cache find the same answer. */
static bool sees_entry(Eye *eye, const EntityIndex *group, int index)
{
    IndexEntry *entry = &group->entries[index];
    const uint8_t cached = atomic_load_explicit(&entry->in_bush, memory_order_relaxed);
    uint8_t in_bush = cached;
    const bool sees = eye_sees(eye, group->points[index], entry->walks, &in_bush);
    if (in_bush != cached) {
        atomic_store_explicit(&entry->in_bush, in_bush, memory_order_relaxed);
    }
    return sees;
}

static size_t used_bytes(const Fog *fog)
{
    return (size_t)(fog->index->world->entities.count / 64 + 1) * sizeof(uint64_t);
}

static int query(Fog *fog, const EntityIndex *group, Vec2 centre, float radius_m)
{
    return spatial_grid_query(group->grid, centre, radius_m, fog->found, fog->index->capacity);
}

/* A creature that a teammate sees is known too, however far away it is. Wardens share nothing. */
static void share_sight(Fog *fog, int seat, EntityIndex *group, SlotSet *shared)
{
    const World *world = fog->index->world;
    Eye eye = eye_of(world, seat, 0);
    const int count = can_see(world, seat) && !eye.is_torch
                          ? query(fog, group, eye.centre, world->tuning.player_sight)
                          : 0;
    for (int i = 0; i < count; i++) {
        const IndexEntry *entry = &group->entries[fog->found[i]];
        if (!slot_set_has(shared, entry->slot) &&
            (group == &fog->index->in_sight || entry->is_creature) &&
            sees_entry(&eye, group, fog->found[i])) {
            slot_set_add(shared, entry->slot);
        }
    }
}

/* Every warden looks through every camera that is on. */
static void share_cameras(Fog *fog, SlotSet *wardens)
{
    const World *world = fog->index->world;
    FOR_EACH_WITH (TRAIT_WIRED, camera, world) {
        if (camera->kind != KIND_CAMERA) {
            continue;
        }
        slot_set_add(wardens, entity_id_slot(camera->id));
        const int count = query(fog, &fog->index->in_sight, camera->position, camera->range_m);
        for (int i = 0; i < count; i++) {
            if (camera_shows(world->terrain, &world->tuning, entity_cone(camera),
                             fog->index->in_sight.points[fog->found[i]])) {
                slot_set_add(wardens, fog->index->in_sight.entries[fog->found[i]].slot);
            }
        }
    }
}

static Relevance relevance_of(const World *world, const Entity *entity)
{
    const Relevance usual = kind_info(entity->kind)->relevance;
    if (world->mode->in_volleys && usual != RELEVANT_TO_TEAM) {
        return RELEVANT_TO_ALL;
    }
    return entity->flags & ENTITY_WARDEN ? RELEVANT_NEARBY : usual;
}

static void index_entity(Fog *fog, const Entity *entity)
{
    const int slot = entity_id_slot(entity->id);
    const Relevance relevance = relevance_of(fog->index->world, entity);
    const bool has_side = relevance != RELEVANT_NEARBY || entity->kind == KIND_PLAYER;
    for (Team team = TEAM_NONE; has_side && team < TEAM_COUNT; team++) {
        if (relevance == RELEVANT_TO_ALL || team_is_shared(team, entity->team)) {
            slot_set_add(&fog->index->shared[team], slot);
        }
    }
    if (relevance == RELEVANT_NEARBY || relevance == RELEVANT_IN_SIGHT) {
        const unsigned traits = fog->index->world->entities.traits[slot];
        EntityIndex *group =
            relevance == RELEVANT_NEARBY ? &fog->index->nearby : &fog->index->in_sight;
        fog->index->longest_cone_m = maxf(fog->index->longest_cone_m, entity->range_m);
        group->entries[group->count] = (IndexEntry){.slot = (uint16_t)slot,
                                                    .seat = (int16_t)entity->maker.seat,
                                                    .walks = (traits & TRAIT_WALKS) != 0,
                                                    .is_creature = (traits & TRAIT_CREATURE) != 0,
                                                    .cone_m = entity->range_m};
        group->points[group->count++] = entity->position;
    }
}

void fog_update(Fog *fog, const World *world)
{
    REQUIRE(!fog->is_reader);
    fog->index->world = world;
    make_room_in_index(fog->index, world->entities.capacity);
    make_room_for_answers(fog);
    for (Team team = TEAM_NONE; team < TEAM_COUNT; team++) {
        memset(&fog->index->shared[team], 0, used_bytes(fog));
    }
    memset(&fog->is_cached, 0, used_bytes(fog));
    fog->index->longest_cone_m = 0;
    fog->index->entity_count = fog->index->nearby.count = fog->index->in_sight.count = 0;
    FOR_EACH_WITH (TRAIT_SENT, entity, world) {
        index_entity(fog, entity);
        fog->index->entity_count++;
    }
    spatial_grid_build(fog->index->nearby.grid, fog->index->nearby.points,
                       fog->index->nearby.count);
    spatial_grid_build(fog->index->in_sight.grid, fog->index->in_sight.points,
                       fog->index->in_sight.count);
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Team team = world->player_infos[seat].team;
        if (team != TEAM_NONE) {
            share_sight(fog, seat, &fog->index->nearby, &fog->index->shared[team]);
            share_sight(fog, seat, &fog->index->in_sight, &fog->index->shared[team]);
        }
    }
    if (world->mode->sides == SIDES_THIEVES_AND_WARDENS) {
        share_cameras(fog, &fog->index->shared[TEAM_ORANGE]);
    }
    fog_measure_event_ranges(fog);
}

int fog_entity_count(const Fog *fog)
{
    return fog->index->entity_count;
}

/* With no branch, because the answer cannot be predicted. */
static void select_if(Fog *fog, int slot, bool known)
{
    fog->selected.words[slot / 64] |= (uint64_t)known << slot % 64;
}

/* A thing is known as soon as its cone could reach into sight. */
static void select_nearby(Fog *fog, Eye eye)
{
    const float sight_m = fog->index->world->tuning.player_sight;
    const EntityIndex *nearby = &fog->index->nearby;
    const int count =
        query(fog, nearby, eye.centre, sight_m + fog->index->longest_cone_m + eye.margin_m);
    for (int i = 0; i < count; i++) {
        const IndexEntry *entry = &nearby->entries[fog->found[i]];
        select_if(fog, entry->slot,
                  vec2_within(eye.centre, nearby->points[fog->found[i]],
                              sight_m + entry->cone_m + eye.margin_m));
    }
}

/* What players made themselves, they know of without seeing it. */
static void select_in_sight(Fog *fog, int seat, Eye eye)
{
    const World *world = fog->index->world;
    const EntityIndex *in_sight = &fog->index->in_sight;
    const float sight_m = world->tuning.player_sight + eye.margin_m;
    const int count = query(fog, in_sight, eye.centre,
                            world->tuning.player_sight + fog->index->longest_cone_m + eye.margin_m);
    int doubtful = 0;
    for (int i = 0; i < count; i++) {
        const int index = fog->found[i];
        const IndexEntry *entry = &in_sight->entries[index];
        select_if(fog, entry->slot, entry->seat == seat);
        fog->found[doubtful] = index;
        doubtful += (int)!slot_set_has(&fog->selected, entry->slot) &
                    (int)vec2_within(eye.centre, in_sight->points[index], sight_m);
    }
    for (int i = 0; can_see(world, seat) && i < doubtful; i++) {
        const IndexEntry *entry = &in_sight->entries[fog->found[i]];
        select_if(fog, entry->slot, sees_entry(&eye, in_sight, fog->found[i]));
    }
}

static void select_for_player(Fog *fog, Viewer viewer)
{
    const World *world = fog->index->world;
    const Eye eye = eye_of(world, viewer.seat, viewer.margin_m);
    memcpy(&fog->selected, &fog->index->shared[world->player_infos[viewer.seat].team],
           used_bytes(fog));
    const Entity *ping = entity_find(world, world->players[viewer.seat].ping);
    if (ping != NULL) {
        slot_set_add(&fog->selected, entity_id_slot(ping->id));
    }
    select_nearby(fog, eye);
    select_in_sight(fog, viewer.seat, eye);
}

const uint16_t *fog_select(Fog *fog, Viewer viewer, int *count)
{
    const World *world = fog->index->world;
    make_room_for_answers(fog);
    *count = 0;
    if (viewer.seat == SEAT_NONE) {
        FOR_EACH_WITH (TRAIT_SENT, entity, world) {
            fog->slots[(*count)++] = (uint16_t)entity_id_slot(entity->id);
        }
        return fog->slots;
    }
    select_for_player(fog, viewer);
    uint16_t *next = fog->slots;
    for (int word = 0; word * 64 < world->entities.count; word++) {
        for (uint64_t bits = fog->selected.words[word]; bits != 0; bits &= bits - 1) {
            *next++ = (uint16_t)(word * 64 + __builtin_ctzll(bits));
        }
    }
    *count = (int)(next - fog->slots);
    return fog->slots;
}

float fog_margin_m(const Tuning *tuning, float latency_s)
{
    return clampf(tuning->player_run_speed * latency_s, 0, FOG_MARGIN_MAX_M);
}
