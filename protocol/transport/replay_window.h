/* Lets each numbered packet through once, in any order. All zero has seen none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { REPLAY_WINDOW_PACKETS = 64 }; /* One that is this far behind the newest is refused. */

typedef struct {
    uint64_t next; /* One more than the highest number so far. */
    uint64_t seen; /* Bit n: the packet n before the newest has come. */
} ReplayWindow;

/* The number with those low bits that is nearest to the one expected. */
static inline uint64_t replay_window_expand(const ReplayWindow *window, uint16_t low_bits)
{
    const uint16_t ahead = (uint16_t)(low_bits - window->next);
    const uint64_t behind = 0x10000 - ahead;
    return ahead >= 0x8000 && behind <= window->next ? window->next - behind : window->next + ahead;
}

static inline bool replay_window_is_fresh(const ReplayWindow *window, uint64_t number)
{
    return number >= window->next || (window->next - number <= REPLAY_WINDOW_PACKETS &&
                                      !(window->seen >> (window->next - 1 - number) & 1));
}

/* False, with nothing changed, unless it is fresh. */
static inline bool replay_window_take(ReplayWindow *window, uint64_t number)
{
    if (!replay_window_is_fresh(window, number)) {
        return false;
    }
    if (number >= window->next) {
        const uint64_t shift = number + 1 - window->next;
        window->seen = shift < REPLAY_WINDOW_PACKETS ? window->seen << shift : 0;
        window->next = number + 1;
    }
    window->seen |= UINT64_C(1) << (window->next - 1 - number);
    return true;
}
