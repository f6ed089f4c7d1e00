/* Which entities each player is sent. */
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/sim/fog/fog_state.h"

#define GRID_CELL_M 16.0F

Fog *fog_create(void)
{
    return NEW(Fog);
}

static Gathering gathering_make(int capacity)
{
    return (Gathering){.grid = spatial_grid_create(capacity, GRID_CELL_M),
                       .points = NEW_ARRAY(Vec2, capacity),
                       .presences = NEW_ARRAY(Presence, capacity)};
}

static void gathering_release(Gathering *gathering)
{
    if (gathering->grid != NULL) {
        spatial_grid_destroy(gathering->grid);
    }
    free(gathering->points);
    free(gathering->presences);
}

static void release_index(Fog *fog)
{
    gathering_release(&fog->nearby);
    gathering_release(&fog->in_sight);
    free(fog->found);
    free(fog->slots);
}

void fog_destroy(Fog *fog)
{
    if (fog != NULL) {
        release_index(fog);
        free(fog->sighted);
        free(fog->entities);
        free(fog->reaches);
        free(fog->events);
        free(fog);
    }
}

static void make_room(Fog *fog, int capacity)
{
    if (capacity > fog->capacity) {
        release_index(fog);
        fog->capacity = capacity;
        fog->nearby = gathering_make(capacity);
        fog->in_sight = gathering_make(capacity);
        fog->found = NEW_ARRAY(int, capacity);
        fog->slots = NEW_ARRAY(uint16_t, capacity);
    }
}

static size_t used_bytes(const Fog *fog)
{
    return (size_t)(fog->world->entities.count / 64 + 1) * sizeof(uint64_t);
}

static int query(Fog *fog, const Gathering *gathering, Vec2 centre, float radius_m)
{
    return spatial_grid_query(gathering->grid, centre, radius_m, fog->found, fog->capacity);
}

static Eye eye_of(const World *world, int seat, float margin_m)
{
    return (Eye){world->terrain, &world->tuning, pawn_position(&world->players[seat].pawn),
                 .margin_m = clampf(margin_m, 0, FOG_MARGIN_MAX_M)};
}

/* The dead still know what is nearby, but see nobody. */
static bool can_see(const World *world, int seat)
{
    return world->players[seat].body != ENTITY_NONE;
}

/* A creature that a teammate sees is known too, however far away it is. */
static void share_sight(Fog *fog, int seat, Gathering *gathering, SlotSet *shared)
{
    const World *world = fog->world;
    Eye eye = eye_of(world, seat, 0);
    const int count =
        can_see(world, seat) ? query(fog, gathering, eye.centre, world->tuning.player_sight) : 0;
    for (int i = 0; i < count; i++) {
        Presence *presence = &gathering->presences[fog->found[i]];
        if (!slot_set_has(shared, presence->slot) &&
            (gathering == &fog->in_sight || presence->is_creature) &&
            eye_sees(&eye, gathering->points[fog->found[i]], presence->walks, &presence->in_bush)) {
            slot_set_add(shared, presence->slot);
        }
    }
}

static void index_entity(Fog *fog, const Entity *entity)
{
    const int slot = entity_id_slot(entity->id);
    const Relevance relevance = kind_info(entity->kind)->relevance;
    for (Team team = TEAM_NONE; relevance != RELEVANT_NEARBY && team < TEAM_COUNT; team++) {
        if (relevance == RELEVANT_TO_ALL || team_is_shared(team, entity->team)) {
            slot_set_add(&fog->shared[team], slot);
        }
    }
    if (relevance == RELEVANT_NEARBY || relevance == RELEVANT_IN_SIGHT) {
        const unsigned traits = fog->world->entities.traits[slot];
        Gathering *gathering = relevance == RELEVANT_NEARBY ? &fog->nearby : &fog->in_sight;
        fog->longest_cone_m = maxf(fog->longest_cone_m, entity->range_m);
        gathering->presences[gathering->count] =
            (Presence){.slot = (uint16_t)slot,
                       .seat = (int16_t)entity->maker.seat,
                       .walks = (traits & TRAIT_WALKS) != 0,
                       .is_creature = (traits & TRAIT_CREATURE) != 0,
                       .cone_m = entity->range_m};
        gathering->points[gathering->count++] = entity->position;
    }
}

void fog_update(Fog *fog, const World *world)
{
    fog->world = world;
    make_room(fog, world->entities.capacity);
    for (Team team = TEAM_NONE; team < TEAM_COUNT; team++) {
        memset(&fog->shared[team], 0, used_bytes(fog));
    }
    memset(&fog->is_sighted, 0, used_bytes(fog));
    fog->longest_cone_m = 0;
    fog->entity_count = fog->nearby.count = fog->in_sight.count = 0;
    FOR_EACH_WITH (TRAIT_SENT, entity, world) {
        index_entity(fog, entity);
        fog->entity_count++;
    }
    spatial_grid_build(fog->nearby.grid, fog->nearby.points, fog->nearby.count);
    spatial_grid_build(fog->in_sight.grid, fog->in_sight.points, fog->in_sight.count);
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Team team = world->standings[seat].team;
        if (team != TEAM_NONE) {
            share_sight(fog, seat, &fog->nearby, &fog->shared[team]);
            share_sight(fog, seat, &fog->in_sight, &fog->shared[team]);
        }
    }
    fog_measure_reaches(fog);
}

int fog_entity_count(const Fog *fog)
{
    return fog->entity_count;
}

/* With no branch, because the answer cannot be predicted. */
static void select_if(Fog *fog, int slot, bool known)
{
    fog->selected.words[slot / 64] |= (uint64_t)known << slot % 64;
}

/* A thing is known as soon as its cone could reach into sight. */
static void select_nearby(Fog *fog, Eye eye)
{
    const float sight_m = fog->world->tuning.player_sight;
    const Gathering *nearby = &fog->nearby;
    const int count = query(fog, nearby, eye.centre, sight_m + fog->longest_cone_m + eye.margin_m);
    for (int i = 0; i < count; i++) {
        const Presence *presence = &nearby->presences[fog->found[i]];
        select_if(fog, presence->slot,
                  vec2_within(eye.centre, nearby->points[fog->found[i]],
                              sight_m + presence->cone_m + eye.margin_m));
    }
}

/* What players made themselves, they know of without seeing it. */
static void select_in_sight(Fog *fog, int seat, Eye eye)
{
    const World *world = fog->world;
    const Gathering *in_sight = &fog->in_sight;
    const float sight_m = world->tuning.player_sight + eye.margin_m;
    const int count = query(fog, in_sight, eye.centre,
                            world->tuning.player_sight + fog->longest_cone_m + eye.margin_m);
    int doubtful = 0;
    for (int i = 0; i < count; i++) {
        const int index = fog->found[i];
        const Presence *presence = &in_sight->presences[index];
        select_if(fog, presence->slot, presence->seat == seat);
        fog->found[doubtful] = index;
        doubtful += (int)!slot_set_has(&fog->selected, presence->slot) &
                    (int)vec2_within(eye.centre, in_sight->points[index], sight_m);
    }
    for (int i = 0; can_see(world, seat) && i < doubtful; i++) {
        Presence *presence = &in_sight->presences[fog->found[i]];
        select_if(
            fog, presence->slot,
            eye_sees(&eye, in_sight->points[fog->found[i]], presence->walks, &presence->in_bush));
    }
}

static void select_for_player(Fog *fog, Viewer viewer)
{
    const World *world = fog->world;
    const Eye eye = eye_of(world, viewer.seat, viewer.margin_m);
    memcpy(&fog->selected, &fog->shared[world->standings[viewer.seat].team], used_bytes(fog));
    const Entity *ping = entity_find(world, world->players[viewer.seat].ping);
    if (ping != NULL) {
        slot_set_add(&fog->selected, entity_id_slot(ping->id));
    }
    select_nearby(fog, eye);
    select_in_sight(fog, viewer.seat, eye);
}

const uint16_t *fog_select(Fog *fog, Viewer viewer, int *count)
{
    const World *world = fog->world;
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
