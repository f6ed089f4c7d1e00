/* Our own grenades and decoys. Each leaves the hand at once, a round trip ahead of the server's,
 * and flies a little slowly along the same path until the server's has caught up and takes over. */
#pragma once

#include "protocol/session/prediction.h"
#include "shared/game/ids.h"
#include "shared/game/view.h"
#include "shared/physics/flight.h"

enum { PREDICTED_THROWS_MAX = 16 };

typedef struct {
    EntityId id;
    EntityKind kind;
    Tick tick;
    Flight before; /* The flight after `steps` ticks, and one tick later. */
    Flight after;
    int steps;
    EntityId twin;    /* The server's, once it has shown. */
    Vec3 offset;      /* From the twin, when it took over. */
    float merged_age; /* In ticks. Zero until then. */
} PredictedThrow;

/* All zero is empty. */
typedef struct {
    PredictedThrow throws[PREDICTED_THROWS_MAX];
    int count;
    uint32_t thrown_ever;
} ThrowPrediction;

/* `used` is what prediction_step has just returned. */
void throw_prediction_note(ThrowPrediction *throws, const Prediction *prediction, unsigned used,
                           Ground ground);

/* Writes our throws as they are at this moment, and returns how many. The view is the server's. */
int throw_prediction_fly(ThrowPrediction *throws, const View *view, Moment input_time, Moment drawn,
                         EntityView out[PREDICTED_THROWS_MAX]);

/* Whether it is the twin of one that the last throw_prediction_fly wrote. */
bool throw_prediction_replaces(const ThrowPrediction *throws, const EntityView *entity);
