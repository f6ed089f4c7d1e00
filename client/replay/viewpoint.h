/* Narrows a spectator's view to what one player saw. A recording holds the whole world, so this is
 * for the story and not for secrecy: it follows the server's fog, without the margins for lag. */
#pragma once

#include "shared/game/view.h"

/* All zero is a new one. */
typedef struct {
    View view;
    EntityView *entities;
    int entity_capacity;
    Event *events;
    int event_capacity;
} Viewpoint;

void viewpoint_release(Viewpoint *viewpoint);

/* Valid while `whole` is, and until the next call. */
const View *viewpoint_narrow(Viewpoint *viewpoint, const View *whole, int seat, OwnState own);
