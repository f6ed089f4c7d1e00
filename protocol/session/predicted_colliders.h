/* The bodies near our own, carried on at their last known pace. The server pushes bodies apart
 * after they have moved, so a prediction that walked through them would be pulled back. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "shared/game/view.h"

enum { PREDICTED_COLLIDERS_MAX = 8 };

typedef struct {
    Vec2 position;
    Vec2 step;
    float contact_m; /* Between the centres, when it touches our body. */
    float parting_max_m;
    float our_share; /* Of a push. */
} PredictedCollider;

typedef struct {
    PredictedCollider bodies[PREDICTED_COLLIDERS_MAX];
    int count;
} PredictedColliders;

/* None if the frame does not hold `own_body`. `own_gait` is the velocity that we asked for on the
 * frame's tick. */
PredictedColliders predicted_colliders_of(const Frame *frame, EntityId own_body, Vec2 own_gait);

/* One tick: moves them on, and parts them from the pawn. */
void predicted_colliders_jostle(PredictedColliders *colliders, Pawn *pawn, const Terrain *terrain);
