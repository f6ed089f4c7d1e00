#include "client/replay/viewpoint.h"
#include "shared/game/visibility.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/vision/sight.h"

static bool is_told(const View *view, const Event *event)
{
    bool is_heard =
        event->kind == EVENT_NOISE || event->kind == EVENT_CALL || event->kind == EVENT_BLAST;
    return event_is_vital(event->kind) || !event->placed ||
           (is_heard &&
            vec2_within(pawn_position(&view->own.pawn), event->position, event->amount)) ||
           view_team_sees(view, event->position, false);
}

void viewpoint_release(Viewpoint *viewpoint)
{
    free(viewpoint->entities);
    free(viewpoint->events);
}

const View *viewpoint_narrow(Viewpoint *viewpoint, const View *whole, int seat, OwnState own)
{
    View seated = *whole;
    seated.seat = seat;
    seated.own = own;
    View *view = &viewpoint->view;
    *view = seated;
    view->entities = viewpoint->entities = memory_reserve(
        viewpoint->entities, &viewpoint->entity_capacity, whole->entity_count, sizeof(EntityView));
    view->entity_count = 0;
    for (int i = 0; i < whole->entity_count; i++) {
        if (view_shows(&seated, &whole->entities[i])) {
            viewpoint->entities[view->entity_count++] = whole->entities[i];
        }
    }
    view->events = viewpoint->events = memory_reserve(viewpoint->events, &viewpoint->event_capacity,
                                                      whole->event_count, sizeof(Event));
    view->event_count = 0;
    for (int i = 0; i < whole->event_count; i++) {
        if (is_told(&seated, &whole->events[i])) {
            viewpoint->events[view->event_count++] = whole->events[i];
        }
    }
    return view;
}
