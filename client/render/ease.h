/* Motion over real time, the same at any frame rate. */
#pragma once

#include <math.h>

#include "shared/math/angle.h"
#include "shared/math/scalar.h"

/* The share of a gap to close in this frame, so that half of it goes in `half_life_s`. */
static inline float ease_share(float elapsed_s, float half_life_s)
{
    return 1 - exp2f(-elapsed_s / half_life_s);
}

/* From 0 to 1, fast and then slow. */
static inline float ease_out(float fraction)
{
    float left = 1 - clampf(fraction, 0, 1);
    return 1 - left * left * left;
}

/* Swings between 0 and 1. */
static inline float ease_pulse(float clock_s, float rate_hz)
{
    return 0.5F + 0.5F * angle_sin(clock_s * rate_hz * 360);
}

/* The opacity of something that appears at once, lasts `life_s` and fades at the end. */
static inline float ease_lifetime(float age_s, float life_s)
{
    return clampf(minf(age_s / 0.12F, (life_s - age_s) / 0.5F), 0, 1);
}

/* Wraps each hour, while a float still counts milliseconds. */
static inline float ease_clock(float clock_s, float elapsed_s)
{
    return fmodf(clock_s + elapsed_s, 3600);
}
