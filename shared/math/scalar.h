/* Small helpers on plain numbers. */
#pragma once

static inline float minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float maxf(float a, float b)
{
    return a > b ? a : b;
}

/* A NaN becomes `low`. */
static inline float clampf(float value, float low, float high)
{
    return minf(maxf(value, low), high);
}

static inline float lerpf(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* Rounds down. Defined for every float: a huge one stops at 2^30 either way. */
static inline int floor_to_int(float value)
{
    float bounded = clampf(value, -0x1p30F, 0x1p30F);
    int truncated = (int)bounded;
    return truncated - (bounded < (float)truncated);
}
