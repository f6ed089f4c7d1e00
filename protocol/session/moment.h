/* A time between ticks. */
#pragma once

#include <math.h>

#include "shared/game/units.h"

typedef struct {
    Tick tick;
    float fraction; /* From 0, up to 1. */
} Moment;

/* Nothing comes before tick 0. */
static inline Moment moment_at(double ticks)
{
    double whole = floor(ticks);
    return ticks > 0 ? (Moment){(Tick)whole, (float)(ticks - whole)} : (Moment){0};
}

/* In ticks. Negative if the moment is the earlier. */
static inline float moment_since(Moment moment, Tick tick)
{
    return (float)(int64_t)(moment.tick - tick) + moment.fraction;
}
