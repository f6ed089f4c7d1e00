/* The events of the tick in progress. */
#pragma once

#include "shared/sim/core/state.h"

/* Empties it, with room for a world of that many slots. Release `items` with free(). */
void events_reset(EventLog *events, int slot_count);

/* An event on this tick at that place, with no parties yet. */
Event event_at(EventKind kind, Vec2 position);
Event event_nowhere(EventKind kind);
void world_emit(World *world, Event event);

/* The usual event: something that an entity did where it stands. */
void world_emit_by(World *world, EventKind kind, const Entity *actor, WeaponId weapon,
                   float amount);

void world_emit_use(World *world, const Entity *user, const Entity *thing);

/* Brackets a step: drops the events already told, and then publishes the new ones. */
void events_open(EventLog *events);
void events_publish(EventLog *events, Tick tick);
