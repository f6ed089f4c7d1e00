/* Simulated time. */
#pragma once

#include <stdint.h>

enum { TICK_HZ = 60 };

#define TICK_S (1.0F / TICK_HZ)

/* Never resets and never wraps. The wire carries its low bits. */
typedef uint64_t Tick;

static inline int ticks_from_seconds(float seconds)
{
    return (int)(seconds * TICK_HZ + 0.5F);
}
