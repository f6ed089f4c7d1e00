/* Variety that belongs to a place, so that it is the same in every frame. */
#pragma once

#include "shared/math/rng.h"

static inline Rng grain_at(int x, int y)
{
    return rng_make((uint64_t)(uint32_t)x << 32 | (uint32_t)y);
}
