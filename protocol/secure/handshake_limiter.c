#include "protocol/secure/handshake_limiter.h"

#include <stddef.h>

/* Ten steps a tick are about a millisecond, and let 300 clients in each second. */
static const Rate STEP_RATE = {.burst = 10, .interval_ns = SECOND_NS / 600};
static const Rate QUIET_RATE = {.burst = 4, .interval_ns = SECOND_NS};
static const Rate WRONG_GUESS_RATE = {.burst = 5, .interval_ns = 3 * SECOND_NS};

static HostLimits *limits_of(HandshakeLimiter *limiter, Host host, uint64_t now_ns)
{
    HostLimits *spare = NULL;
    for (int i = 0; i < limiter->host_count; i++) {
        HostLimits *row = &limiter->hosts[i];
        if (host_equal(row->host, host)) {
            return row;
        }
        if (spare == NULL && row->recent_steps.full_at_ns <= now_ns &&
            row->openings.full_at_ns <= now_ns && row->wrong_guesses.full_at_ns <= now_ns) {
            spare = row;
        }
    }
    if (spare == NULL) {
        spare = &limiter->hosts[limiter->host_count];
        limiter->host_count += limiter->host_count < LIMITED_HOSTS_MAX - 1;
    }
    spare->host = host;
    return spare;
}

bool handshake_limiter_has_step(const HandshakeLimiter *limiter, uint64_t now_ns)
{
    return rate_limiter_allows(limiter->steps, STEP_RATE, now_ns);
}

void handshake_limiter_take_step(HandshakeLimiter *limiter, Host host, uint64_t now_ns)
{
    rate_limiter_take(&limiter->steps, STEP_RATE, now_ns);
    rate_limiter_take(&limits_of(limiter, host, now_ns)->recent_steps, QUIET_RATE, now_ns);
}

bool handshake_limiter_is_quiet(HandshakeLimiter *limiter, Host host, uint64_t now_ns)
{
    return rate_limiter_allows(limits_of(limiter, host, now_ns)->recent_steps, QUIET_RATE, now_ns);
}

bool handshake_limiter_take_opening(HandshakeLimiter *limiter, Host host, int clients,
                                    uint64_t now_ns)
{
    /* Each of the address's clients may join twice at once, and again every two seconds. */
    const Rate rate = {.burst = 2 * clients, .interval_ns = 2 * SECOND_NS / (uint64_t)clients};
    return rate_limiter_take(&limits_of(limiter, host, now_ns)->openings, rate, now_ns);
}

bool handshake_limiter_allows_guess(HandshakeLimiter *limiter, Host host, uint64_t now_ns)
{
    return rate_limiter_allows(limits_of(limiter, host, now_ns)->wrong_guesses, WRONG_GUESS_RATE,
                               now_ns);
}

void handshake_limiter_note_wrong_guess(HandshakeLimiter *limiter, Host host, uint64_t now_ns)
{
    rate_limiter_take(&limits_of(limiter, host, now_ns)->wrong_guesses, WRONG_GUESS_RATE, now_ns);
}
