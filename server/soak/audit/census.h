/* Checks that things which should pass, such as bolts and pings, do not stay for ever. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "server/soak/report/findings.h"

typedef struct {
    EntityId id;
    Tick first_seen_tick;
} CensusEntry;

/* All zero is a fresh one. Its pages are touched only as slots come into use. */
typedef struct {
    CensusEntry slots[ENTITY_SLOTS_MAX + 1];
} Census;

/* Call about once a second. */
void census_check(Census *census, const World *world, const Frame *frame, Findings *findings);
