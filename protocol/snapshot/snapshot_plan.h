/* What one snapshot will say of each entity, and what must wait when it cannot all fit. */
#pragma once

#include "protocol/snapshot/baseline_history.h"
#include "protocol/snapshot/delta_cache.h"
#include "protocol/snapshot/snapshot.h"

typedef enum {
    STEP_UPDATE,
    STEP_ARRIVAL,
    STEP_REMOVAL,
} PlanStepKind;

typedef struct {
    PlanStepKind kind;
    bool deferred;
    Version held; /* Of an arrival, only the id. */
    /* What the client is to hold, unless it is a removal. */
    RowNumber row;
    uint32_t hash;
} PlanStep;

static inline Version plan_step_arrival(const PlanStep *step)
{
    return (Version){.id = step->held.id, .row = step->row};
}

/* In slot order. */
typedef struct {
    PlanStep steps[2 * SNAPSHOT_ENTITIES_MAX];
    int count;
} SnapshotPlan;

typedef struct {
    EntityId id;
    int ticks;
} Wait;

/* The entities that one client's last snapshot deferred, in slot order. All zero is empty. */
typedef struct {
    Wait *waits;
    int count;
    int capacity;
} Backlog;

/* Plans to send everything. `base` may be NULL. */
void snapshot_plan_make(SnapshotPlan *plan, const BaselineHistoryPage *base,
                        const ChosenEntity *entities, int count);

/* Defers what is least urgent until the rest fits, and makes that the backlog. The longer a thing
 * waits, the more urgent it is. Removals and the player's own body never wait. */
void snapshot_plan_trim(SnapshotPlan *plan, DeltaCache *deltas, Backlog *backlog, EntityId own_body,
                        size_t budget_bits);
