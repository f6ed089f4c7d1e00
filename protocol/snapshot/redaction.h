/* The fog chooses which entities a client is sent. This takes out of their fields what the client
 * has not seen: the part of a flight before it came into view, and the name of a hidden player. */
#pragma once

#include "protocol/snapshot/sent_entity_cache.h"

typedef struct {
    EntityId id;
    Tick since; /* Zero once its launch has been seen, since any later one will be too. */
} FlightInView;

/* In slot order. */
typedef struct {
    FlightInView *items;
    int count;
    int capacity;
} FlightsInView;

/* All zero is a client who has seen nothing. */
typedef struct {
    Tick tick;
    FlightsInView flights; /* On that tick. */
    FlightsInView spare;
} Redactor;

void redactor_release(Redactor *redactor);
void redactor_prefetch(const Redactor *redactor);

/* Lists the occupants of up to SNAPSHOT_ENTITIES_MAX slots, each with the row that the client may
 * know. Returns how many. */
int redactor_apply(Redactor *redactor, SentEntityCache *history, const uint16_t *slots,
                   int slot_count, ChosenEntity *entities);
