#include "shared/sim/core/event_log.h"

#include <string.h>

#include "shared/base/memory.h"

/* Cosmetic events may fill one of these. The rest is kept for those that must arrive: on one tick
 * a creature can spot someone, die, and raise the alarm. */
enum { EVENTS_PER_SLOT = 4 };

void events_reset(EventLog *events, int slot_count)
{
    const int capacity = EVENTS_PER_SLOT * slot_count;
    *events = (EventLog){
        .items = NEW_ARRAY(Event, capacity), .capacity = capacity, .dropped = events->dropped};
}

Event event_nowhere(EventKind kind)
{
    return (Event){
        .kind = kind, .actor = PARTY_NOBODY, .subject = PARTY_NOBODY, .weapon = WEAPON_NONE};
}

Event event_at(EventKind kind, Vec2 position)
{
    Event event = event_nowhere(kind);
    event.placed = true;
    event.position = position;
    return event;
}

void world_emit(World *world, Event event)
{
    EventLog *events = &world->events;
    const bool vital = event_is_vital(event.kind);
    if (events->count < (vital ? events->capacity : events->capacity / EVENTS_PER_SLOT)) {
        events->items[events->count++] = event;
    } else {
        events->vital_lost += vital;
        events->dropped++;
    }
}

void world_emit_by(World *world, EventKind kind, const Entity *actor, WeaponId weapon, float amount)
{
    Event event = event_at(kind, actor->position);
    event.actor = entity_party(actor);
    event.weapon = weapon;
    event.amount = amount;
    world_emit(world, event);
}

void events_open(EventLog *events)
{
    events->count -= events->published;
    memmove(events->items, events->items + events->published, events->count * sizeof(Event));
    events->published = 0;
}

void events_publish(EventLog *events, Tick tick)
{
    for (int i = 0; i < events->count; i++) {
        events->items[i].tick = tick;
    }
    events->published = events->count;
}

void world_emit_use(World *world, const Entity *user, const Entity *thing)
{
    Event event = event_at(EVENT_USE, thing->position);
    event.actor = entity_party(user);
    event.subject = entity_party(thing);
    world_emit(world, event);
}
