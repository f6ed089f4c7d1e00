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
