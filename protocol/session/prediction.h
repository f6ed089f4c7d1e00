/* Our own pawn, run ahead of the server: its newest snapshot, and then each input that it has not
 * yet answered, through the function that it runs itself. */
#pragma once

#include "protocol/messages/input_packet.h"
#include "protocol/session/moment.h"
#include "protocol/session/predicted_colliders.h"
#include "protocol/session/predicted_doors.h"
#include "shared/game/view.h"

enum { PREDICTION_TICKS = INPUT_LEAD_MAX_TICKS + 1 };

typedef struct {
    Tick tick;
    Input input;
    float lead_ticks; /* Of the input clock, when it was sent. */
    EntityId body;    /* As first predicted, with its place. None if nothing was. */
    Vec2 first_position;
} PredictedTick;

/* What a pawn is stepped against. */
typedef struct {
    const Tuning *tuning;
    ClientTerrain *terrain;
} Ground;

/* All zero knows nothing. */
typedef struct {
    PredictedTick ticks[PREDICTION_TICKS];
    Tick confirmed_tick;
    Tick newest_tick; /* Of the last input, and never before `confirmed_tick`. */
    OwnState own;     /* As of `newest_tick`. */
    PredictedColliders colliders;
    PredictedDoors doors;
    Vec2 position_before;
    Vec2 smoothing; /* What is left of corrections, so that the picture glides. */
} Prediction;

/* NULL unless an input was made for that tick, and is still remembered. */
const PredictedTick *prediction_at(const Prediction *prediction, Tick tick);

/* Steps to a later tick. Those skipped get what the server gives a missing input. Returns the
 * BUTTON_WEAPON bits of what went off. */
unsigned prediction_step(Prediction *prediction, Tick tick, Input input, float lead_ticks,
                         Ground ground);

/* How far the first prediction was from this answer. False if they are of different lives. */
bool prediction_measure(const Prediction *prediction, Tick tick, const OwnState *own,
                        float *error_m);

/* Reconciliation: starts again from the snapshot, and replays the inputs after it. */
void prediction_confirm(Prediction *prediction, Tick tick, const OwnState *own,
                        const PredictedColliders *colliders, const PredictedDoors *doors,
                        Ground ground);

/* Forgets the inputs after this tick, for a clock that has jumped back. */
void prediction_cut(Prediction *prediction, Tick tick);

void prediction_fade_smoothing(Prediction *prediction, float elapsed_s);

/* Where to draw the body. It trails the input clock by one tick, so that it moves evenly. */
Vec2 prediction_position(const Prediction *prediction, Moment input_time);
