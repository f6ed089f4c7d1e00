#include "protocol/snapshot/redaction.h"

#include <stdlib.h>

#include "shared/base/memory.h"

typedef struct {
    uint64_t words[SEATS_MAX / 64];
} SeatSet;

void redactor_release(Redactor *redactor)
{
    free(redactor->flights.items);
    free(redactor->spare.items);
    *redactor = (Redactor){0};
}

static bool seat_set_has(const SeatSet *set, int seat)
{
    return (set->words[seat / 64] >> seat % 64 & 1) != 0;
}

/* Finds the players who are sent and the steps that may need redacting. Returns how many steps. */
static int survey(const History *history, SnapshotPlan *plan, SeatSet *sent, PlanStep **steps)
{
    const Occupant *occupants = history_occupants(history);
    int count = 0;
    for (PlanStep *step = plan->steps; step < plan->steps + plan->count; step++) {
        const Occupant *occupant = &occupants[entity_id_slot(step->held.id)];
        if (step->kind == STEP_REMOVAL) {
            continue;
        }
        if (occupant->is_redactable) {
            steps[count++] = step;
        } else if (occupant->seat != SEAT_NONE) {
            sent->words[occupant->seat / 64] |= UINT64_C(1) << occupant->seat % 64;
        }
    }
    return count;
}

/* For a caller who asks in slot order, with a cursor that starts at 0. */
static Tick in_view_since(const FlightsInView *last, int *cursor, EntityId id, Tick now)
{
    while (*cursor < last->count && entity_id_slot(last->items[*cursor].id) < entity_id_slot(id)) {
        ++*cursor;
    }
    return *cursor < last->count && last->items[*cursor].id == id ? last->items[*cursor].since
                                                                  : now;
}

void redactor_apply(Redactor *redactor, History *history, SnapshotPlan *plan)
{
    const Tick now = history_tick(history);
    if (!plan->has_redactable || now - redactor->tick > 1) {
        redactor->flights.count = 0;
    }
    redactor->tick = now;
    if (!plan->has_redactable) {
        return;
    }
    SeatSet sent = {0};
    PlanStep *steps[SNAPSHOT_ENTITIES_MAX];
    const int count = survey(history, plan, &sent, steps);
    const FlightsInView last = redactor->flights;
    FlightsInView next = redactor->spare;
    next.items = memory_reserve(next.items, &next.capacity, count, sizeof(FlightInView));
    next.count = 0;
    for (int i = 0, cursor = 0; i < count; i++) {
        const EntityId id = steps[i]->held.id;
        const Occupant *occupant = &history_occupants(history)[entity_id_slot(id)];
        Redaction redaction = {.is_nameless = occupant->seat != SEAT_NONE &&
                                              !seat_set_has(&sent, occupant->seat)};
        if (kind_flies(occupant->kind)) {
            redaction.in_view_since = in_view_since(&last, &cursor, id, now);
            next.items[next.count++] = (FlightInView){id, redaction.in_view_since};
        }
        steps[i]->row = history_redact(history, entity_id_slot(id), redaction);
    }
    redactor->flights = next;
    redactor->spare = last;
}
