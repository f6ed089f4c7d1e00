#include "protocol/snapshot/redaction.h"

#include <stdlib.h>

#include "protocol/snapshot/snapshot.h"
#include "shared/base/memory.h"

void redactor_release(Redactor *redactor)
{
    free(redactor->flights.items);
    free(redactor->spare.items);
    *redactor = (Redactor){0};
}

void redactor_prefetch(const Redactor *redactor)
{
    const size_t size = (size_t)redactor->flights.count * sizeof(FlightInView);
    memory_prefetch(redactor->flights.items, size);
    memory_prefetch(redactor->spare.items, size);
}

typedef struct {
    int count;
    uint64_t sent_seats[SEATS_MAX / 64];
    uint16_t secrets[SNAPSHOT_ENTITIES_MAX]; /* Which entities, other than bodies, have any. */
    int secret_count;
} Survey;

static void survey_slots(Survey *survey, const Occupant *occupants, const uint16_t *slots,
                         int slot_count, ChosenEntity *entities)
{
    memset(survey->sent_seats, 0, sizeof survey->sent_seats);
    int count = 0;
    int secret_count = 0;
    /* With no branch, because none could be predicted. */
    for (int i = 0; i < slot_count; i++) {
        const Occupant now = occupants[slots[i]];
        const bool is_there = now.id != ENTITY_NONE;
        const bool is_body = now.secrets == SECRET_BODY;
        const unsigned seat = (unsigned)now.seat % SEATS_MAX;
        survey->sent_seats[seat / 64] |= (uint64_t)(is_there & is_body) << seat % 64;
        survey->secrets[secret_count] = (uint16_t)count;
        secret_count += is_there & !is_body & (now.secrets != 0);
        entities[count] = (ChosenEntity){now.id, now.row, now.hash};
        count += is_there;
    }
    survey->count = count;
    survey->secret_count = secret_count;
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

int redactor_apply(Redactor *redactor, SentEntityCache *history, const uint16_t *slots,
                   int slot_count, ChosenEntity *entities)
{
    const Occupant *occupants = sent_entity_cache_occupants(history);
    Survey survey;
    survey_slots(&survey, occupants, slots, slot_count, entities);
    const Tick now = sent_entity_cache_tick(history);
    FlightsInView last = redactor->flights;
    last.count = now - redactor->tick <= 1 ? last.count : 0;
    FlightsInView next = redactor->spare;
    next.items =
        memory_reserve(next.items, &next.capacity, survey.secret_count, sizeof(FlightInView));
    next.count = 0;
    for (int i = 0, cursor = 0; i < survey.secret_count; i++) {
        ChosenEntity *entity = &entities[survey.secrets[i]];
        const EntityId id = entity->id;
        const Occupant *occupant = &occupants[entity_id_slot(id)];
        Redaction redaction = {.is_nameless = (occupant->secrets & SECRET_NAME) &&
                                              !has_seat(survey.sent_seats, occupant->seat)};
        const bool flies = (occupant->secrets & SECRET_LAUNCH) != 0;
        redaction.in_view_since = flies ? in_view_since(&last, &cursor, id, now) : 0;
        if (redaction.is_nameless || redaction.in_view_since != 0) {
            entity->row = sent_entity_cache_redact(history, entity_id_slot(id), redaction);
            entity->hash = sent_entity_cache_row(history, entity->row)->hash;
        }
        if (flies) {
            const bool is_whole = entity->row == occupant->row;
            next.items[next.count++] = (FlightInView){id, is_whole ? 0 : redaction.in_view_since};
        }
    }
    *redactor = (Redactor){.tick = now, .flights = next, .spare = last};
    return survey.count;
}
