/* A View straight from the world, through the same filters and rounding as a client's. */
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/sim/fog.h"
#include "shared/sim/fog_state.h"

enum { PREFETCH_AHEAD = 6 };

/* A large world does not fit the cache, and these entities are scattered all over it. */
static void prefetch(const Entity *entity)
{
    memory_prefetch(entity, offsetof(Entity, mind.navigation));
    __builtin_prefetch(&entity->mind.quarry);
}

static void fill_view_cache(Fog *fog, const uint16_t *slots, int count)
{
    const World *world = fog->index->world;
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
    const EntityId body = *seat != SEAT_NONE ? fog->index->world->players[*seat].body : ENTITY_NONE;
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
    fog->cached = memory_reserve(fog->cached, &fog->cached_capacity,
                                 fog->index->world->entities.count, sizeof(EntityView));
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
    REQUIRE(!fog->is_reader);
    const World *world = fog->index->world;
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
