#include "client/render/viewer.h"

#include <string.h>

const EntityView *viewer_body(const View *view)
{
    return view->own.body != ENTITY_NONE ? view_find(view, view->own.body) : NULL;
}

const EntityView *viewer_body_of(const View *view, int seat)
{
    for (int i = 0; i < view->entity_count; i++) {
        if (view->entities[i].kind == KIND_PLAYER && view->entities[i].seat == seat) {
            return &view->entities[i];
        }
    }
    return NULL;
}

bool viewer_is(const View *view, Party party)
{
    return view->seat != SEAT_NONE && party.seat == view->seat && party.kind == KIND_PLAYER;
}

const MapObject *viewer_station(const View *view, const char *name)
{
    const EntityView *body =
        mode_info(view->round.mode)->uses & FEATURE_STATIONS ? viewer_body(view) : NULL;
    const MapObject *station =
        body != NULL ? map_area_at(view->map, MAP_STATION, body->position) : NULL;
    return station != NULL && strcmp(station->text, name) == 0 ? station : NULL;
}
