/* Simulated time, and the whole millimetres of the wire and of a player's predicted state. */
#pragma once

#include <stdint.h>

#include "shared/math/vec2.h"

enum { TICK_HZ = 60 };

#define TICK_S (1.0F / TICK_HZ)

/* Never resets and never wraps. The wire carries its low bits. */
typedef uint64_t Tick;

static inline int ticks_from_seconds(float seconds)
{
    return (int)(seconds * TICK_HZ + 0.5F);
}

static inline int32_t mm_from_m(double metres)
{
    const double limit = 1e9;
    const double mm = metres * 1000;
    const double above_low = mm > -limit ? mm : -limit;
    const double held = above_low < limit ? above_low : limit;
    return (int32_t)(held + copysign(0.5, held));
}

static inline float m_from_mm(int32_t mm)
{
    return (float)mm / 1000;
}

static inline Vec2 vec2_from_mm(int32_t x_mm, int32_t y_mm)
{
    return vec2(m_from_mm(x_mm), m_from_mm(y_mm));
}
