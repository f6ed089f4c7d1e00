#include "shared/sim/fog.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/physics/spatial_grid.h"
#include "shared/sim/core/entity.h"

enum { SLOT_SET_WORDS = ENTITY_SLOTS_MAX / 64 + 1 };

enum { PREFETCH_AHEAD = 6, CACHE_LINE_BYTES = 64 };

#define GRID_CELL_M 16.0F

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
} IndexEntry;

/* Entities that are known by one rule, indexed by place. */
typedef struct {
    SpatialGrid *grid;
    Vec2 *points;
    IndexEntry *entries;
    int count;
} EntityIndex;

/* Who might be told of an event. It spares most viewers the full question. */
typedef struct {
    Vec2 position;
    float radius_m;
    unsigned teams; /* A bit for each side whose players might be, wherever they are. */
    int actor_seat;
    int subject_seat;
} EventRange;

struct Fog {
    const World *world;
    int capacity;
    int entity_count;

    EntityIndex nearby;
    EntityIndex in_sight;
    int *found;
    float longest_cone_m;

    /* What each side knows whoever asks. TEAM_NONE's is what everyone does. */
    SlotSet shared[TEAM_COUNT];
    SlotSet selected;
    uint16_t *slots;

    View view;
    /* Bots see much the same things, so each is worked out once a tick. By slot. */
    EntityView *cached;
    int cached_capacity;
    SlotSet is_cached;
    EntityView *entities;
    int entity_capacity;

    EventRange *ranges; /* By event. */
    int range_count;
    int range_capacity;
    Event *events;
    int event_capacity;
};

Fog *fog_create(void)
{
    return NEW(Fog);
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

static void release_index(Fog *fog)
{
    index_release(&fog->nearby);
    index_release(&fog->in_sight);
    free(fog->found);
    free(fog->slots);
}

void fog_destroy(Fog *fog)
{
    if (fog != NULL) {
        release_index(fog);
        free(fog->cached);
        free(fog->entities);
        free(fog->ranges);
        free(fog->events);
        free(fog);
    }
}

static void make_room(Fog *fog, int capacity)
{
    if (capacity > fog->capacity) {
        release_index(fog);
        fog->capacity = capacity;
        fog->nearby = index_make(capacity);
        fog->in_sight = index_make(capacity);
        fog->found = NEW_ARRAY(int, capacity);
        fog->slots = NEW_ARRAY(uint16_t, capacity);
    }
}

static Eye eye_of(const World *world, int seat, float margin_m)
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
static bool can_see(const World *world, int seat)
{
    return world->players[seat].body != ENTITY_NONE;
}

/* Which events each player is told, and how much of each. */

typedef enum {
    AUDIENCE_WITNESSES, /* Those who can know where it happened. */
    AUDIENCE_EARSHOT,   /* And those within `amount`, who learn the place and no more. */
    AUDIENCE_SIDE,      /* The side of the player whom it concerns. */
    AUDIENCE_ALL,       /* All, but only witnesses learn the place. */
} Audience;

static Audience audience_of(const Event *event)
{
    switch (event->kind) {
    case EVENT_NOISE:
    case EVENT_CALL:
    case EVENT_BLAST:
        return AUDIENCE_EARSHOT;
    case EVENT_SPOTTED:
    case EVENT_OBJECTIVE:
    case EVENT_SETBACK:
    case EVENT_CHALLENGE:
    case EVENT_TARGET:
    case EVENT_FINISH:
        return AUDIENCE_SIDE;
    case EVENT_DEATH:
        return event->subject.kind == KIND_PLAYER ? AUDIENCE_ALL : AUDIENCE_WITNESSES;
    default:
        return event_is_vital(event->kind) ? AUDIENCE_ALL : AUDIENCE_WITNESSES;
    }
}

static bool is_on_side(const World *world, int seat, Party party)
{
    return party.seat != SEAT_NONE &&
           (party.seat == seat ||
            team_is_shared(world->player_infos[seat].team, world->player_infos[party.seat].team));
}

/* Whose place the event gives away. A creature notices from where it stands. */
static Party host_of(const Event *event)
{
    const bool noticing = event->kind == EVENT_SPOTTED || event->kind == EVENT_SUSPECTED;
    return event->subject.kind != KIND_NONE && !noticing ? event->subject : event->actor;
}

static bool sees_place(const World *world, int seat, Vec2 place)
{
    Eye eye = eye_of(world, seat, 0);
    return can_see(world, seat) && eye_sees(&eye, place, true, NULL);
}

static bool sees_body(const Fog *fog, int seat, EntityId id)
{
    const World *world = fog->world;
    const Entity *body = entity_find(world, id);
    return body != NULL &&
           (slot_set_has(&fog->shared[world->player_infos[seat].team], entity_id_slot(id)) ||
            sees_place(world, seat, body->position));
}

/* To witness what happens to a thing is not to see the rival who is dealing with it. */
static Party unless_hidden_rival(const Fog *fog, int seat, Party party, const Event *event)
{
    const bool hidden = party.kind == KIND_PLAYER && party.id != host_of(event).id &&
                        audience_of(event) != AUDIENCE_ALL &&
                        !is_on_side(fog->world, seat, party) && !sees_body(fog, seat, party.id);
    return hidden ? PARTY_NOBODY : party;
}

static bool is_witness(const Fog *fog, int seat, const Event *event)
{
    const World *world = fog->world;
    const Party host = host_of(event);
    const Entity *entity = entity_find(world, host.id);
    if (is_on_side(world, seat, host) ||
        (entity != NULL &&
         slot_set_has(&fog->shared[world->player_infos[seat].team], entity_id_slot(host.id)))) {
        return true;
    }
    const Player *viewer = &world->players[seat];
    const Vec2 eye = pawn_position(&viewer->pawn);
    if (!event->placed || !vec2_within(eye, event->position, world->tuning.player_sight)) {
        return false;
    }
    /* A blast is where its landing ring was. */
    if (kind_info(host.kind)->relevance == RELEVANT_NEARBY || event->kind == EVENT_BLAST) {
        return true;
    }
    return sees_place(world, seat, event->position);
}

static bool is_in_earshot(const World *world, int seat, const Event *event)
{
    return vec2_within(pawn_position(&world->players[seat].pawn), event->position, event->amount);
}

bool fog_tell(Fog *fog, Viewer viewer, const Event *event, Event *told)
{
    const World *world = fog->world;
    *told = *event;
    if (viewer.seat == SEAT_NONE) {
        return true;
    }
    const Audience audience = audience_of(event);
    if (audience == AUDIENCE_SIDE) {
        return is_on_side(world, viewer.seat, event->actor) ||
               is_on_side(world, viewer.seat, event->subject);
    }
    if (event->kind == EVENT_USE && event->actor.seat != viewer.seat &&
        eye_of(world, viewer.seat, 0).is_torch &&
        !sees_place(world, viewer.seat, event->position)) {
        return false;
    }
    if (is_witness(fog, viewer.seat, event)) {
        told->actor = unless_hidden_rival(fog, viewer.seat, event->actor, event);
        told->subject = unless_hidden_rival(fog, viewer.seat, event->subject, event);
        return true;
    }
    if (audience == AUDIENCE_EARSHOT) {
        told->actor = PARTY_NOBODY;
        return is_in_earshot(world, viewer.seat, event);
    }
    told->placed = false;
    told->position = vec2(0, 0);
    return audience == AUDIENCE_ALL;
}

static unsigned side_bit(const World *world, Party party)
{
    const Team team = party.seat != SEAT_NONE ? world->player_infos[party.seat].team : TEAM_NONE;
    return team != TEAM_NONE ? 1U << team : 0;
}

static EventRange range_of(const Fog *fog, const Event *event)
{
    const World *world = fog->world;
    const Audience audience = audience_of(event);
    EventRange range = {
        .position = event->position,
        .radius_m = maxf(world->tuning.player_sight,
                         audience == AUDIENCE_EARSHOT ? fabsf(event->amount) : 0),
        .teams = side_bit(world, event->actor) | side_bit(world, event->subject),
        .actor_seat = event->actor.seat,
        .subject_seat = event->subject.seat,
    };
    const EntityId host = host_of(event).id;
    for (Team team = TEAM_NONE; team < TEAM_COUNT; team++) {
        if (audience == AUDIENCE_ALL ||
            (host != ENTITY_NONE && slot_set_has(&fog->shared[team], entity_id_slot(host)))) {
            range.teams |= 1U << team;
        }
    }
    return range;
}

static void measure_event_ranges(Fog *fog)
{
    int count = 0;
    const Event *events = world_events(fog->world, &count);
    fog->range_count = count;
    fog->ranges = memory_reserve(fog->ranges, &fog->range_capacity, count, sizeof(EventRange));
    fog->events = memory_reserve(fog->events, &fog->event_capacity, count, sizeof(Event));
    for (int i = 0; i < count; i++) {
        fog->ranges[i] = range_of(fog, &events[i]);
    }
}

/* A crowded snapshot has room for only the first few. */
static void put_own_cosmetics_first(Event *events, int count, int seat)
{
    for (int i = 0, own = 0; i < count; i++) {
        const Event *event = &events[i];
        if ((event->actor.seat == seat || event->subject.seat == seat) &&
            !event_is_vital(event->kind)) {
            const Event moved = *event;
            memmove(&events[own + 1], &events[own], (size_t)(i - own) * sizeof *events);
            events[own++] = moved;
        }
    }
}

const Event *fog_events(Fog *fog, Viewer viewer, int *count)
{
    const World *world = fog->world;
    const Event *events = world_events(world, count);
    REQUIRE(*count == fog->range_count);
    if (viewer.seat == SEAT_NONE) {
        return events;
    }
    const Vec2 eye = pawn_position(&world->players[viewer.seat].pawn);
    const unsigned side = 1U << world->player_infos[viewer.seat].team;
    int told = 0;
    for (int i = 0; i < *count; i++) {
        const EventRange *range = &fog->ranges[i];
        if (vec2_within(eye, range->position, range->radius_m) || (range->teams & side) != 0 ||
            range->actor_seat == viewer.seat || range->subject_seat == viewer.seat) {
            told += fog_tell(fog, viewer, &events[i], &fog->events[told]);
        }
    }
    put_own_cosmetics_first(fog->events, told, viewer.seat);
    *count = told;
    return fog->events;
}

/* Which entities each player is sent. */

static size_t used_bytes(const Fog *fog)
{
    return (size_t)(fog->world->entities.count / 64 + 1) * sizeof(uint64_t);
}

static int query(Fog *fog, const EntityIndex *group, Vec2 centre, float radius_m)
{
    return spatial_grid_query(group->grid, centre, radius_m, fog->found, fog->capacity);
}

/* A creature that a teammate sees is known too, however far away it is. Wardens share nothing. */
static void share_sight(Fog *fog, int seat, EntityIndex *group, SlotSet *shared)
{
    const World *world = fog->world;
    Eye eye = eye_of(world, seat, 0);
    const int count = can_see(world, seat) && !eye.is_torch
                          ? query(fog, group, eye.centre, world->tuning.player_sight)
                          : 0;
    for (int i = 0; i < count; i++) {
        IndexEntry *entry = &group->entries[fog->found[i]];
        if (!slot_set_has(shared, entry->slot) && (group == &fog->in_sight || entry->is_creature) &&
            eye_sees(&eye, group->points[fog->found[i]], entry->walks, &entry->in_bush)) {
            slot_set_add(shared, entry->slot);
        }
    }
}

/* Every warden looks through every camera that is on. */
static void share_cameras(Fog *fog, SlotSet *wardens)
{
    const World *world = fog->world;
    FOR_EACH_WITH (TRAIT_WIRED, camera, world) {
        if (camera->kind != KIND_CAMERA) {
            continue;
        }
        slot_set_add(wardens, entity_id_slot(camera->id));
        const int count = query(fog, &fog->in_sight, camera->position, camera->range_m);
        for (int i = 0; i < count; i++) {
            if (camera_shows(world->terrain, &world->tuning, entity_cone(camera),
                             fog->in_sight.points[fog->found[i]])) {
                slot_set_add(wardens, fog->in_sight.entries[fog->found[i]].slot);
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
    const Relevance relevance = relevance_of(fog->world, entity);
    const bool has_side = relevance != RELEVANT_NEARBY || entity->kind == KIND_PLAYER;
    for (Team team = TEAM_NONE; has_side && team < TEAM_COUNT; team++) {
        if (relevance == RELEVANT_TO_ALL || team_is_shared(team, entity->team)) {
            slot_set_add(&fog->shared[team], slot);
        }
    }
    if (relevance == RELEVANT_NEARBY || relevance == RELEVANT_IN_SIGHT) {
        const unsigned traits = fog->world->entities.traits[slot];
        EntityIndex *group = relevance == RELEVANT_NEARBY ? &fog->nearby : &fog->in_sight;
        fog->longest_cone_m = maxf(fog->longest_cone_m, entity->range_m);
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
    fog->world = world;
    make_room(fog, world->entities.capacity);
    for (Team team = TEAM_NONE; team < TEAM_COUNT; team++) {
        memset(&fog->shared[team], 0, used_bytes(fog));
    }
    memset(&fog->is_cached, 0, used_bytes(fog));
    fog->longest_cone_m = 0;
    fog->entity_count = fog->nearby.count = fog->in_sight.count = 0;
    FOR_EACH_WITH (TRAIT_SENT, entity, world) {
        index_entity(fog, entity);
        fog->entity_count++;
    }
    spatial_grid_build(fog->nearby.grid, fog->nearby.points, fog->nearby.count);
    spatial_grid_build(fog->in_sight.grid, fog->in_sight.points, fog->in_sight.count);
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Team team = world->player_infos[seat].team;
        if (team != TEAM_NONE) {
            share_sight(fog, seat, &fog->nearby, &fog->shared[team]);
            share_sight(fog, seat, &fog->in_sight, &fog->shared[team]);
        }
    }
    if (world->mode->sides == SIDES_THIEVES_AND_WARDENS) {
        share_cameras(fog, &fog->shared[TEAM_ORANGE]);
    }
    measure_event_ranges(fog);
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
    const EntityIndex *nearby = &fog->nearby;
    const int count = query(fog, nearby, eye.centre, sight_m + fog->longest_cone_m + eye.margin_m);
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
    const World *world = fog->world;
    const EntityIndex *in_sight = &fog->in_sight;
    const float sight_m = world->tuning.player_sight + eye.margin_m;
    const int count = query(fog, in_sight, eye.centre,
                            world->tuning.player_sight + fog->longest_cone_m + eye.margin_m);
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
        IndexEntry *entry = &in_sight->entries[fog->found[i]];
        select_if(fog, entry->slot,
                  eye_sees(&eye, in_sight->points[fog->found[i]], entry->walks, &entry->in_bush));
    }
}

static void select_for_player(Fog *fog, Viewer viewer)
{
    const World *world = fog->world;
    const Eye eye = eye_of(world, viewer.seat, viewer.margin_m);
    memcpy(&fog->selected, &fog->shared[world->player_infos[viewer.seat].team], used_bytes(fog));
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

/* A View straight from the world, through the same filters and rounding as a client's. */

/* A large world does not fit the cache, and these entities are scattered all over it. */
static void prefetch(const Entity *entity)
{
    for (size_t offset = 0; offset < offsetof(Entity, mind.navigation);
         offset += CACHE_LINE_BYTES) {
        __builtin_prefetch((const char *)entity + offset);
    }
    __builtin_prefetch(&entity->mind.quarry);
}

static void fill_view_cache(Fog *fog, const uint16_t *slots, int count)
{
    const World *world = fog->world;
    int *missing = fog->found;
    int missing_count = 0;
    for (int i = 0; i < count; i++) {
        missing[missing_count] = slots[i];
        missing_count += !slot_set_has(&fog->is_cached, slots[i]);
        slot_set_add(&fog->is_cached, slots[i]);
    }
    for (int i = 0; i < missing_count; i++) {
        prefetch(&world->entities.slots[missing[min_int(i + PREFETCH_AHEAD, missing_count - 1)]]);
        EntityState state;
        entity_capture(world, missing[i], &state);
        entity_view_read(&fog->cached[missing[i]], state.id, state.fields, world->tick, 0,
                         world->tuning.world_gravity, world->round.wind);
    }
}

static void blank_if_hidden(const Fog *fog, int *seat)
{
    const EntityId body = *seat != SEAT_NONE ? fog->world->players[*seat].body : ENTITY_NONE;
    if (body == ENTITY_NONE || !slot_set_has(&fog->selected, entity_id_slot(body))) {
        *seat = SEAT_NONE;
    }
}

static void blank_hidden_players(const Fog *fog, EntityView *entity)
{
    if (entity->seat != SEAT_NONE || entity->subject_seat != SEAT_NONE) {
        const EntityField field = fog_naming_field(entity->kind);
        if (field != FIELD_COUNT) {
            blank_if_hidden(fog, field == FIELD_OWNER ? &entity->seat : &entity->subject_seat);
        }
    }
}

static int gather_entities(Fog *fog, Viewer viewer)
{
    int count = 0;
    const uint16_t *slots = fog_select(fog, viewer, &count);
    fog->entities = memory_reserve(fog->entities, &fog->entity_capacity, count, sizeof(EntityView));
    fog->cached = memory_reserve(fog->cached, &fog->cached_capacity, fog->world->entities.count,
                                 sizeof(EntityView));
    fill_view_cache(fog, slots, count);
    for (int i = 0; i < count; i++) {
        fog->entities[i] = fog->cached[slots[i]];
        if (viewer.seat != SEAT_NONE) {
            blank_hidden_players(fog, &fog->entities[i]);
        }
    }
    return count;
}

const View *fog_view(Fog *fog, int seat)
{
    const World *world = fog->world;
    const Viewer viewer = {seat, 0};
    const int entity_count = gather_entities(fog, viewer);
    int event_count = 0;
    const Event *events = fog_events(fog, viewer, &event_count);
    fog->view = (View){
        .tick = world->tick,
        .seat = seat,
        .own = world_own_state(world, seat),
        .map_serial = world->map_serial,
        .map = world->map,
        .terrain = world->terrain,
        .tuning = &world->tuning,
        .round = world->round,
        .player_infos = world->player_infos,
        .seat_count = world->seats_used,
        .entities = fog->entities,
        .entity_count = entity_count,
        .events = events,
        .event_count = event_count,
    };
    return &fog->view;
}
