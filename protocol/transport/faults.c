#include "protocol/transport/faults.h"

enum {
    REORDER_DELAY_MS = 40 /* Over two ticks, so that a later snapshot or input passes. */
};

static bool happens(FaultyLink *link, double percent)
{
    return percent > 0 && rng_chance(&link->rng, (float)(percent / 100));
}

/* Bursts are Gilbert's two-state chain, whose odds are set to keep the mean loss as asked. */
static bool draw_loss(FaultyLink *link)
{
    const Faults *faults = &link->faults;
    if (faults->burst_datagrams <= 1 || faults->loss_percent >= 100) {
        return happens(link, faults->loss_percent);
    }
    double leave_percent = 100 / faults->burst_datagrams;
    double enter_percent = leave_percent * faults->loss_percent / (100 - faults->loss_percent);
    link->in_burst = link->in_burst ? !happens(link, leave_percent) : happens(link, enter_percent);
    return link->in_burst;
}

static uint64_t draw_delay_ns(FaultyLink *link)
{
    const Faults *faults = &link->faults;
    double delay_ms = faults->latency_ms + faults->jitter_ms * rng_range(&link->rng, -1, 1);
    if (happens(link, faults->reorder_percent)) {
        delay_ms += REORDER_DELAY_MS;
    }
    return delay_ms > 0 ? (uint64_t)(delay_ms * 1e6) : 0;
}

FaultyLink faulty_link_make(Faults faults, uint64_t seed)
{
    return (FaultyLink){.faults = faults, .rng = rng_make(seed)};
}

Fate faulty_link_draw(FaultyLink *link)
{
    if (link->faults.partitioned || draw_loss(link)) {
        return (Fate){0};
    }
    Fate fate = {.copies = happens(link, link->faults.duplicate_percent) ? 2 : 1};
    for (int i = 0; i < fate.copies; i++) {
        fate.delay_ns[i] = draw_delay_ns(link);
    }
    return fate;
}
