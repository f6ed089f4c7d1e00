/* What the world remembers from frame to frame about each entity, and whose eyes it sees by. */
#pragma once

#include "shared/game/view.h"

typedef struct {
    EntityId id;
    float presence;  /* How far it has faded into sight, from 0 to 1. */
    float flash;     /* 1 when hit, and soon 0. */
    float stride_m;  /* How far it has walked, which moves its feet or wings. */
    float state_s;   /* Since its state of mind last changed. */
    Vec2 trail;      /* Its velocity, lagging. */
    int most_health; /* That it has been seen with. */
    AwarenessState state;
} EntityRenderState;

/* All zero is empty. */
typedef struct {
    EntityRenderState *by_slot; /* By slot. */
    int capacity;
    Vec2 eye;
    bool has_eye; /* A spectator has none. */
} EntityRenderStates;

void render_states_release(EntityRenderStates *states);
void render_states_update(EntityRenderStates *states, const View *view, float elapsed_s);

/* A blank one for anything that the last update did not hold. */
EntityRenderState render_state_of(const EntityRenderStates *states, EntityId id);
