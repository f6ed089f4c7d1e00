#include "protocol/snapshot/snapshot_plan.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/frame_delta.h"
#include "shared/base/memory.h"

/* Urgency gained on each tick of waiting. A version also gains 1 for each tick of its age, so that
 * none grows too old to code against. */
enum {
    URGENCY_OF_SCENERY = 8,
    URGENCY_OF_DANGER = 16,
};

typedef struct {
    int step;
    int urgency;
    int waited_ticks;
} Claim;

void snapshot_plan_make(SnapshotPlan *plan, const BaselineHistoryPage *base,
                        const ChosenEntity *entities, int count)
{
    PlanStep *step = plan->steps;
    const Version *versions = base != NULL ? base->versions : NULL;
    int held_count = base != NULL ? base->count : 0;
    int held = 0;
    for (int i = 0; i < count; i++) {
        const ChosenEntity now = entities[i];
        while (held < held_count && versions[held].id != now.id &&
               entity_id_slot(versions[held].id) <= entity_id_slot(now.id)) {
            *step++ = (PlanStep){.kind = STEP_REMOVAL, .held = versions[held++]};
        }
        if (held < held_count && versions[held].id == now.id) {
            *step++ = (PlanStep){STEP_UPDATE, false, versions[held++], now.row, now.hash};
        } else {
            *step++ = (PlanStep){STEP_ARRIVAL, false, {.id = now.id}, now.row, now.hash};
        }
    }
    while (held < held_count) {
        *step++ = (PlanStep){.kind = STEP_REMOVAL, .held = versions[held++]};
    }
    plan->count = (int)(step - plan->steps);
}

/* What sending costs beyond deferring. An arrival may turn out cheaper, but never dearer. */
static int extra_bits(DeltaCache *deltas, const PlanStep *step)
{
    uint8_t bytes[2 * ROW_BYTES_MAX];
    BitWriter alone = bit_writer(bytes, sizeof bytes);
    if (step->kind == STEP_UPDATE) {
        delta_cache_write_update(deltas, step->held, step->row, &alone);
        return (int)alone.bit_count - FRAME_DELTA_SKIP_BITS;
    }
    delta_cache_write_arrival(deltas, plan_step_arrival(step), (Version){0}, &alone);
    return (int)alone.bit_count;
}

static int urgency_of(const SentEntityCache *history, const PlanStep *step, int waited_ticks,
                      EntityId own_body)
{
    if (step->held.id == own_body) {
        return INT_MAX;
    }
    EntityKind kind = sent_entity_cache_occupants(history)[entity_id_slot(step->held.id)].kind;
    int rate = kind == KIND_PLAYER || kind_flies(kind) ? URGENCY_OF_DANGER : URGENCY_OF_SCENERY;
    int age = step->kind == STEP_UPDATE
                  ? (uint16_t)(sent_entity_cache_tick(history) - step->held.tick)
                  : 0;
    return rate * (min_int(waited_ticks, UINT16_MAX) + 1) + age;
}

static int gather_claims(const SnapshotPlan *plan, const SentEntityCache *history,
                         const Backlog *backlog, EntityId own_body, Claim *claims)
{
    int count = 0;
    int next = 0;
    for (int i = 0; i < plan->count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_REMOVAL) {
            continue;
        }
        EntityId id = step->held.id;
        while (next < backlog->count &&
               entity_id_slot(backlog->waits[next].id) < entity_id_slot(id)) {
            next++;
        }
        bool waiting = next < backlog->count && backlog->waits[next].id == id;
        int waited = waiting ? backlog->waits[next].ticks : 0;
        claims[count++] = (Claim){i, urgency_of(history, step, waited, own_body), waited};
    }
    return count;
}

static int by_step(const void *left, const void *right)
{
    return ((const Claim *)left)->step - ((const Claim *)right)->step;
}

static int by_urgency(const void *left, const void *right)
{
    int difference = ((const Claim *)right)->urgency - ((const Claim *)left)->urgency;
    return difference != 0 ? difference : by_step(left, right);
}

static void record_backlog(const SnapshotPlan *plan, const Claim *claims, int count,
                           Backlog *backlog)
{
    backlog->waits = memory_reserve(backlog->waits, &backlog->capacity, count, sizeof(Wait));
    backlog->count = 0;
    for (int i = 0; i < count; i++) {
        const PlanStep *step = &plan->steps[claims[i].step];
        if (step->deferred) {
            backlog->waits[backlog->count++] = (Wait){step->held.id, claims[i].waited_ticks + 1};
        }
    }
}

void snapshot_plan_trim(SnapshotPlan *plan, DeltaCache *deltas, Backlog *backlog, EntityId own_body,
                        size_t budget_bits)
{
    int room = (int)budget_bits - FRAME_DELTA_END_BITS;
    for (int i = 0; i < plan->count; i++) {
        room -= plan->steps[i].kind != STEP_ARRIVAL ? FRAME_DELTA_SKIP_BITS : 0;
    }
    Claim claims[SNAPSHOT_ENTITIES_MAX];
    Claim ranked[SNAPSHOT_ENTITIES_MAX];
    int count = gather_claims(plan, delta_cache_history(deltas), backlog, own_body, claims);
    memcpy(ranked, claims, (size_t)count * sizeof *claims);
    qsort(ranked, (size_t)count, sizeof *ranked, by_urgency);
    for (int i = 0; i < count; i++) {
        PlanStep *step = &plan->steps[ranked[i].step];
        int bits = extra_bits(deltas, step);
        step->deferred = bits > room;
        room -= step->deferred ? 0 : bits;
    }
    record_backlog(plan, claims, count, backlog);
}
