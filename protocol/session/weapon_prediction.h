/* Our own attacks, shown as soon as they are predicted. The server's report of each comes a round
 * trip later and is left out, so that none shows twice. They hurt nobody: only the server does. */
#pragma once

#include "protocol/session/prediction.h"

enum {
    PREDICTED_BOLTS_MAX = 64,
    PREDICTED_EVENTS_MAX = 32,
};

typedef struct {
    EntityId id;
    Tick tick;
    Vec2 start;
    float aim_deg;
    float flown_m;
} PredictedBolt;

/* All zero is empty. */
typedef struct {
    PredictedBolt bolts[PREDICTED_BOLTS_MAX];
    int bolt_count;
    uint32_t bolts_fired;
    Event events[PREDICTED_EVENTS_MAX];
    int event_count;
    Tick swing_tick;
} WeaponPrediction;

/* `used` is what prediction_step has just returned. */
void weapon_prediction_note(WeaponPrediction *weapons, const Prediction *prediction, int seat,
                            unsigned used, Ground ground);

/* Whether the server's version is one that we show ourselves. */
bool weapon_prediction_replaces_event(const Event *event, int seat);
bool weapon_prediction_replaces_entity(const EntityView *entity, int seat);

/* Flies our bolts on to this moment, against what the view shows, and writes those that are still
 * in the air. Their slots are above any real one's. Returns how many. */
int weapon_prediction_fly(WeaponPrediction *weapons, const View *view, Moment input_time,
                          EntityView bolts[PREDICTED_BOLTS_MAX]);

float weapon_prediction_swing_ticks_left(const WeaponPrediction *weapons, Moment input_time,
                                         const Tuning *tuning);
