/* Our own attacks, shown as soon as they are predicted. The server's report of each comes a round
 * trip later and is left out, so that none shows twice. They hurt nobody: only the server does. */
#pragma once

#include "protocol/session/prediction.h"

enum {
    FORESEEN_BOLTS_MAX = 64,
    FORESEEN_EVENTS_MAX = 32,
};

typedef struct {
    EntityId id;
    Tick tick;
    Vec2 start;
    float aim_deg;
    float flown_m;
} ForeseenBolt;

/* All zero is empty. */
typedef struct {
    ForeseenBolt bolts[FORESEEN_BOLTS_MAX];
    int bolt_count;
    uint32_t bolts_fired;
    Event events[FORESEEN_EVENTS_MAX];
    int event_count;
    Tick swing_tick;
} Foresight;

/* `used` is what prediction_step has just returned. */
void foresight_note(Foresight *foresight, const Prediction *prediction, int seat, unsigned used,
                    Ground ground);

/* Whether the server's version is one that we show ourselves. */
bool foresight_replaces_event(const Event *event, int seat);
bool foresight_replaces_sighting(const EntityView *sighting, int seat);

/* Flies our bolts on to this moment, against what the view shows, and writes those that are still
 * in the air. Their slots are above any real one's. Returns how many. */
int foresight_fly(Foresight *foresight, const View *view, Moment input_time,
                  EntityView bolts[FORESEEN_BOLTS_MAX]);

float foresight_swing_ticks_left(const Foresight *foresight, Moment input_time,
                                 const Tuning *tuning);
