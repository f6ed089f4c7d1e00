/* Questions about whoever a View is for, which the world, the HUD and the sound all ask. */
#pragma once

#include <stddef.h>

#include "shared/game/view.h"

/* NULL while dead, and for a spectator. */
const EntityView *viewer_body(const View *view);
const EntityView *viewer_body_of(const View *view, int seat);

/* Whether that party to an event is the viewer in person. */
bool viewer_is(const View *view, Party party);

/* The range's station of that name, if the viewer stands in it. Otherwise NULL. */
const MapObject *viewer_station(const View *view, const char *name);
