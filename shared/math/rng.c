#include "shared/math/rng.h"

#include "shared/base/require.h"
#include "shared/math/scalar.h"

Rng rng_make(uint64_t seed)
{
    return (Rng){seed};
}

uint64_t rng_next(Rng *rng)
{
    rng->state += 0x9e3779b97f4a7c15u;
    uint64_t bits = rng->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

int rng_below(Rng *rng, int bound)
{
    REQUIRE(bound > 0);
    return (int)(((rng_next(rng) >> 32) * (uint64_t)bound) >> 32);
}

/* In [0, 1), with as many bits as a float holds. */
static float next_fraction(Rng *rng)
{
    return (float)(rng_next(rng) >> 40) * 0x1p-24F;
}

float rng_range(Rng *rng, float low, float high)
{
    return lerpf(low, high, next_fraction(rng));
}

bool rng_chance(Rng *rng, float probability)
{
    return next_fraction(rng) < probability;
}
