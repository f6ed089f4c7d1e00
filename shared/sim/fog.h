/* Interest management: who may know what. Nothing reaches a client or a bot but through here. */
#pragma once

#include "shared/game/visibility.h"
#include "shared/sim/world.h"

typedef struct Fog Fog;

typedef struct {
    int seat; /* SEAT_NONE is a spectator, who is told everything. */
    /* A predicting player stands ahead of where the server has them, so they are also told what
     * could be seen from this near to their body. Teammates' sight is not widened. */
    float margin_m;
} Viewer;

Fog *fog_create(void);
void fog_destroy(Fog *fog);

/* Gives the same answers, with room of its own for them, so that another thread can ask at the same
 * time. It follows each update of `fog`, which must outlive it, and gives no View. */
Fog *fog_create_reader(const Fog *fog);

/* Call after each step, before any question. The world must not change between the two. */
void fog_update(Fog *fog, const World *world);

/* All that a spectator would have been told of at the last update. */
int fog_entity_count(const Fog *fog);

/* The slots that the viewer may know, ascending. Valid until the next call. */
const uint16_t *fog_select(Fog *fog, Viewer viewer, int *count);

/* False if the viewer may not know of the event. Otherwise `told` holds the parts that they may. */
bool fog_tell(Fog *fog, Viewer viewer, const Event *event, Event *told);

/* All that the viewer is told of this tick's events: the cosmetic ones that concern them, and then
 * the rest, each in order. Valid until the next call. */
const Event *fog_events(Fog *fog, Viewer viewer, int *count);

/* The View that a client with no lag would hold, for bots inside the server. Valid until the next
 * call. */
const View *fog_view(Fog *fog, int seat);

/* Running speed times latency, up to FOG_MARGIN_MAX_M. */
float fog_margin_m(const Tuning *tuning, float latency_s);
