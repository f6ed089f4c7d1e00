/* Seeded random numbers (SplitMix64). The state is a plain value: copy it, hash it, store it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

Rng rng_make(uint64_t seed);

uint64_t rng_next(Rng *rng);

/* From 0 to bound - 1. The bound must be positive. */
int rng_below(Rng *rng, int bound);

/* Evenly between the two. */
float rng_range(Rng *rng, float low, float high);

bool rng_chance(Rng *rng, float probability);
