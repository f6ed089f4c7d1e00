#include "protocol/snapshot/redaction.h"

#include <stdlib.h>

#include "shared/base/memory.h"

void redactor_release(Redactor *redactor)
{
    free(redactor->flights.items);
    free(redactor->spare.items);
    *redactor = (Redactor){0};
}

static bool sends_slot(const SnapshotPlan *plan, int slot)
{
    /* The last step for that slot, since a removal may come before an arrival. */
    int low = 0;
    for (int high = plan->count; high - low > 1;) {
        const int middle = (low + high) / 2;
        if (entity_id_slot(plan->steps[middle].held.id) <= slot) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return entity_id_slot(plan->steps[low].held.id) == slot &&
           plan->steps[low].kind != STEP_REMOVAL;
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
    FlightsInView last = redactor->flights;
    last.count = now - redactor->tick <= 1 ? last.count : 0;
    FlightsInView next = redactor->spare;
    next.items =
        memory_reserve(next.items, &next.capacity, plan->secret_count, sizeof(FlightInView));
    next.count = 0;
    const Occupant *occupants = history_occupants(history);
    for (int i = 0, cursor = 0; i < plan->secret_count; i++) {
        PlanStep *step = &plan->steps[plan->secret_steps[i]];
        const EntityId id = step->held.id;
        const Occupant *occupant = &occupants[entity_id_slot(id)];
        Redaction redaction = {.is_nameless = (occupant->secrets & SECRET_NAME) &&
                                              !sends_slot(plan, occupant->named_slot)};
        if (occupant->secrets & SECRET_LAUNCH) {
            redaction.in_view_since = in_view_since(&last, &cursor, id, now);
            next.items[next.count++] = (FlightInView){id, redaction.in_view_since};
        }
        step->row = history_redact(history, entity_id_slot(id), redaction);
        step->hash = history_row(history, step->row)->hash;
    }
    *redactor = (Redactor){.tick = now, .flights = next, .spare = last};
}
