/* What a bad link does to datagrams. The virtual network and the relay share this one model. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/math/rng.h"

/* One direction of a link. All zero is a perfect one. */
typedef struct {
    double loss_percent;
    double burst_datagrams; /* The mean length of a run of losses. Up to 1, they are independent. */
    double latency_ms;
    double jitter_ms; /* Each delay is uniform within this much either side of the latency. */
    double duplicate_percent;
    double reorder_percent; /* These are held back long enough for later ones to pass. */
    bool partitioned;       /* Nothing gets through. */
} Faults;

typedef struct {
    Faults faults; /* May be changed at any time. */
    Rng rng;
    bool in_burst;
} FaultyLink;

enum { FATE_COPIES_MAX = 2 };

typedef struct {
    int copies; /* 0 if lost. */
    uint64_t delay_ns[FATE_COPIES_MAX];
} Fate;

FaultyLink faulty_link_make(Faults faults, uint64_t seed);

/* What becomes of the next datagram. */
Fate faulty_link_draw(FaultyLink *link);
