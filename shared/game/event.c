#include "shared/game/event.h"

#define DESCRIBE(NAME, name, vital) {name, vital},
static const struct {
    const char *name;
    bool vital;
} kinds[] = {EVENT_KINDS(DESCRIBE)};

const char *event_name(EventKind kind)
{
    return (unsigned)kind < EVENT_KIND_COUNT ? kinds[kind].name : "unknown";
}

bool event_is_vital(EventKind kind)
{
    return (unsigned)kind < EVENT_KIND_COUNT && kinds[kind].vital;
}

bool event_is_backstab(const Event *event)
{
    return event->kind == EVENT_DEATH && event->amount > 0;
}

static bool party_equal(Party a, Party b)
{
    return a.id == b.id && a.kind == b.kind && a.seat == b.seat;
}

bool event_equal(const Event *a, const Event *b)
{
    return party_equal(a->subject, b->subject) && party_equal(a->actor, b->actor) &&
           a->kind == b->kind && a->tick == b->tick && a->placed == b->placed &&
           vec2_equal(a->position, b->position) && a->weapon == b->weapon && a->amount == b->amount;
}
