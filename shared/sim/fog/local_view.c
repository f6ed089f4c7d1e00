/* A View straight from the world, through the same filters and rounding as a client's. */
#include "shared/base/memory.h"
#include "shared/sim/fog/fog_state.h"

enum { PREFETCH_AHEAD = 6, CACHE_LINE_BYTES = 64 };

/* A large world does not fit the cache, and these entities are scattered all over it. */
static void prefetch(const Entity *entity)
{
    for (size_t offset = 0; offset < offsetof(Entity, mind.journey); offset += CACHE_LINE_BYTES) {
        __builtin_prefetch((const char *)entity + offset);
    }
    __builtin_prefetch(&entity->mind.quarry);
}

static void sight_those_not_yet_sighted(Fog *fog, const uint16_t *slots, int count)
{
    const World *world = fog->world;
    int *missing = fog->found;
    int missing_count = 0;
    for (int i = 0; i < count; i++) {
        missing[missing_count] = slots[i];
        missing_count += !slot_set_has(&fog->is_sighted, slots[i]);
        slot_set_add(&fog->is_sighted, slots[i]);
    }
    for (int i = 0; i < missing_count; i++) {
        prefetch(&world->entities.slots[missing[min_int(i + PREFETCH_AHEAD, missing_count - 1)]]);
        EntityState state;
        world_capture(world, missing[i], &state);
        entity_view_read(&fog->sighted[missing[i]], state.id, state.fields, world->tick, 0,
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

static void blank_hidden_players(const Fog *fog, EntityView *sighting)
{
    if (sighting->seat != SEAT_NONE || sighting->subject_seat != SEAT_NONE) {
        const EntityField field = fog_naming_field(sighting->kind);
        if (field != FIELD_COUNT) {
            blank_if_hidden(fog, field == FIELD_OWNER ? &sighting->seat : &sighting->subject_seat);
        }
    }
}

static int gather_sightings(Fog *fog, Viewer viewer)
{
    int count = 0;
    const uint16_t *slots = fog_select(fog, viewer, &count);
    fog->entities =
        memory_reserve(fog->entities, &fog->sighting_capacity, count, sizeof(EntityView));
    fog->sighted = memory_reserve(fog->sighted, &fog->sighted_capacity, fog->world->entities.count,
                                  sizeof(EntityView));
    sight_those_not_yet_sighted(fog, slots, count);
    for (int i = 0; i < count; i++) {
        fog->entities[i] = fog->sighted[slots[i]];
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
    const int entity_count = gather_sightings(fog, viewer);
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
        .standings = world->standings,
        .seat_count = world->seats_used,
        .entities = fog->entities,
        .entity_count = entity_count,
        .events = events,
        .event_count = event_count,
    };
    return &fog->view;
}
