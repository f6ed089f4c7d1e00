/* A View straight from the world, through the same filters and rounding as a client's. */
#include "shared/base/memory.h"
#include "shared/game/fog/fog_state.h"

static const Sighting *sight(Fog *fog, int slot)
{
    const World *world = fog->world;
    if (!slot_set_has(&fog->is_sighted, slot)) {
        slot_set_add(&fog->is_sighted, slot);
        EntityState state;
        world_capture(world, slot, &state);
        sighting_read(&fog->sighted[slot], state.id, state.fields, world->tick, 0,
                      world->tuning.world_gravity, world->round.wind);
    }
    return &fog->sighted[slot];
}

static int gather_sightings(Fog *fog, Viewer viewer)
{
    const World *world = fog->world;
    int count = 0;
    const uint16_t *slots = fog_select(fog, viewer, &count);
    fog->sightings =
        memory_reserve(fog->sightings, &fog->sighting_capacity, count, sizeof(Sighting));
    fog->sighted = memory_reserve(fog->sighted, &fog->sighted_capacity, world->entities.count,
                                  sizeof(Sighting));
    for (int i = 0; i < count; i++) {
        fog->sightings[i] = *sight(fog, slots[i]);
    }
    return count;
}

const View *fog_view(Fog *fog, int seat)
{
    const World *world = fog->world;
    const Viewer viewer = {seat, 0};
    const int sighting_count = gather_sightings(fog, viewer);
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
        .sightings = fog->sightings,
        .sighting_count = sighting_count,
        .events = events,
        .event_count = event_count,
    };
    return &fog->view;
}
