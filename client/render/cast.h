/* What the stage remembers from frame to frame about each entity, and whose eyes it sees by. */
#pragma once

#include "shared/game/view.h"

enum { CAST_EYES_MAX = 64 };

typedef struct {
    EntityId id;
    float presence;  /* How far it has faded into sight, from 0 to 1. */
    float flash;     /* 1 when hit, and soon 0. */
    float stride_m;  /* How far it has walked, which moves its feet or wings. */
    float state_s;   /* Since its state of mind last changed. */
    Vec2 trail;      /* Its velocity, lagging. */
    int most_health; /* That it has been seen with. */
    AwarenessState state;
} Actor;

/* All zero is empty. */
typedef struct {
    Actor *actors; /* By slot. */
    int capacity;
    Vec2 eyes[CAST_EYES_MAX]; /* The viewer's first, and then teammates'. None for a spectator. */
    int eye_count;
    bool has_had_body;
} Cast;

void cast_release(Cast *cast);
void cast_update(Cast *cast, const View *view, float elapsed_s);

/* A blank one for anything that the last update did not hold. */
Actor cast_actor(const Cast *cast, EntityId id);
