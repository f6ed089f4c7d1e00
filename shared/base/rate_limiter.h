/* A rate limit: so many at once, and one more after each interval. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SECOND_NS UINT64_C(1000000000)

typedef struct {
    int burst;
    uint64_t interval_ns;
} Rate;

/* All zero is a limiter with its whole burst left. */
typedef struct {
    uint64_t full_at_ns;
} RateLimiter;

static inline bool rate_limiter_allows(RateLimiter limiter, Rate rate, uint64_t now_ns)
{
    return limiter.full_at_ns <= now_ns + (uint64_t)(rate.burst - 1) * rate.interval_ns;
}

/* False, with no change, if none is left. */
static inline bool rate_limiter_take(RateLimiter *limiter, Rate rate, uint64_t now_ns)
{
    if (!rate_limiter_allows(*limiter, rate, now_ns)) {
        return false;
    }
    uint64_t from_ns = limiter->full_at_ns > now_ns ? limiter->full_at_ns : now_ns;
    limiter->full_at_ns = from_ns + rate.interval_ns;
    return true;
}
