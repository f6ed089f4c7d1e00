/* What handshakes may cost a server: so many steps a second in all, so many openings from one
 * address, and so many wrong passwords from one address. */
#pragma once

#include "protocol/transport/address.h"
#include "shared/base/rate_limiter.h"

enum { LIMITED_HOSTS_MAX = 1024 };

typedef struct {
    Host host;
    RateLimiter recent_steps;
    RateLimiter openings;
    RateLimiter wrong_guesses;
} HostLimits;

/* All zero has its whole allowance left. */
typedef struct {
    RateLimiter steps;
    /* A row is reused only once its limiters are whole again, so nobody can make the table forget.
     * Hosts that find no row share the last. */
    HostLimits hosts[LIMITED_HOSTS_MAX];
    int host_count;
} HandshakeLimiter;

/* A step is one message that takes curve operations. */
bool handshake_limiter_has_step(const HandshakeLimiter *limiter, uint64_t now_ns);
void handshake_limiter_take_step(HandshakeLimiter *limiter, Host host, uint64_t now_ns);

/* Whether the host has taken few steps lately, and so goes ahead of those that flood. */
bool handshake_limiter_is_quiet(HandshakeLimiter *limiter, Host host, uint64_t now_ns);

/* False if the host must wait. `clients` is how many may share an address. */
bool handshake_limiter_take_opening(HandshakeLimiter *limiter, Host host, int clients,
                                    uint64_t now_ns);

/* Past its limit a host is refused whether it is right or not, so it learns nothing. */
bool handshake_limiter_allows_guess(HandshakeLimiter *limiter, Host host, uint64_t now_ns);
void handshake_limiter_note_wrong_guess(HandshakeLimiter *limiter, Host host, uint64_t now_ns);
