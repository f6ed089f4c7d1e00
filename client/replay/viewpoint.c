#include "client/replay/viewpoint.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/vision/sight.h"

static bool side_sees(const View *view, Vec2 target, bool may_hide_in_bush)
{
    const Tuning *tuning = view->tuning;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *ally = &view->entities[i];
        if (ally->kind == KIND_PLAYER && view_is_friendly(view, ally) &&
            vec2_within(ally->position, target, tuning->player_sight) &&
            !(may_hide_in_bush &&
              sight_bush_hides(view->terrain, ally->position, target, tuning->world_bush_reveal)) &&
            sight_is_clear(view->terrain, ally->position, target)) {
            return true;
        }
    }
    return false;
}

static bool is_shown(const View *view, const EntityView *sighting)
{
    bool is_player = sighting->kind == KIND_PLAYER;
    if (view_is_friendly(view, sighting)) {
        return true;
    }
    if (is_player || kind_flies(sighting->kind)) {
        return side_sees(view, sighting->position, is_player);
    }
    return sighting->kind != KIND_PING;
}

static bool is_told(const View *view, const Event *event)
{
    bool is_heard =
        event->kind == EVENT_NOISE || event->kind == EVENT_CALL || event->kind == EVENT_BLAST;
    return event_is_vital(event->kind) || !event->placed ||
           (is_heard &&
            vec2_within(pawn_position(&view->own.pawn), event->position, event->amount)) ||
           side_sees(view, event->position, false);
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
    view->entities = viewpoint->entities =
        memory_reserve(viewpoint->entities, &viewpoint->sighting_capacity, whole->entity_count,
                       sizeof(EntityView));
    view->entity_count = 0;
    for (int i = 0; i < whole->entity_count; i++) {
        if (is_shown(&seated, &whole->entities[i])) {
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
