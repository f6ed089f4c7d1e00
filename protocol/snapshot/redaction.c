#include "protocol/snapshot/redaction.h"

#include <stdlib.h>

#include "shared/base/memory.h"

void redactor_release(Redactor *redactor)
{
    free(redactor->flights.items);
    free(redactor->spare.items);
    *redactor = (Redactor){0};
}

/* Marks the players who are sent, and lists the other steps with secrets. Returns how many. */
static int survey(const Occupant *occupants, SnapshotPlan *plan, uint64_t *sent_seats,
                  PlanStep **steps)
{
    int count = 0;
    for (int i = 0; i < plan->secret_count; i++) {
        PlanStep *step = &plan->steps[plan->secret_steps[i]];
        const Occupant *occupant = &occupants[entity_id_slot(step->held.id)];
        if (occupant->secrets == SECRET_BODY) {
            sent_seats[(unsigned)occupant->seat / 64] |= UINT64_C(1)
                                                         << (unsigned)occupant->seat % 64;
        } else {
            steps[count++] = step;
        }
    }
    return count;
}

static bool has_seat(const uint64_t *seats, unsigned seat)
{
    return (seats[seat / 64] >> seat % 64 & 1) != 0;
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

void redactor_apply(Redactor *redactor, SentEntityCache *history, SnapshotPlan *plan)
{
    const Tick now = sent_entity_cache_tick(history);
    FlightsInView last = redactor->flights;
    last.count = now - redactor->tick <= 1 ? last.count : 0;
    FlightsInView next = redactor->spare;
    next.items =
        memory_reserve(next.items, &next.capacity, plan->secret_count, sizeof(FlightInView));
    next.count = 0;
    const Occupant *occupants = sent_entity_cache_occupants(history);
    uint64_t sent_seats[SEATS_MAX / 64] = {0};
    PlanStep *steps[SNAPSHOT_ENTITIES_MAX];
    const int count = survey(occupants, plan, sent_seats, steps);
    for (int i = 0, cursor = 0; i < count; i++) {
        PlanStep *step = steps[i];
        const EntityId id = step->held.id;
        const Occupant *occupant = &occupants[entity_id_slot(id)];
        Redaction redaction = {.is_nameless = (occupant->secrets & SECRET_NAME) &&
                                              !has_seat(sent_seats, occupant->seat)};
        const bool flies = (occupant->secrets & SECRET_LAUNCH) != 0;
        redaction.in_view_since = flies ? in_view_since(&last, &cursor, id, now) : 0;
        if (redaction.is_nameless || redaction.in_view_since != 0) {
            step->row = sent_entity_cache_redact(history, entity_id_slot(id), redaction);
            step->hash = sent_entity_cache_row(history, step->row)->hash;
        }
        if (flies) {
            const bool is_whole = step->row == occupant->row;
            next.items[next.count++] = (FlightInView){id, is_whole ? 0 : redaction.in_view_since};
        }
    }
    *redactor = (Redactor){.tick = now, .flights = next, .spare = last};
}
