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

/* Past the limit, the lowest ranks are kept. The rest rank by their distance in metres. */
enum { RANK_OWN_BODY, RANK_PLAYER, RANK_GOAL, RANK_NEAREST, RANK_COUNT = 256 };

static int rank_of(const SentEntityCache *history, Occupant occupant, const OwnState *own)
{
    if (occupant.kind == KIND_PLAYER) {
        return occupant.id == own->body ? RANK_OWN_BODY : RANK_PLAYER;
    }
    if (kind_has((EntityKind)occupant.kind, TRAIT_LOOT) ||
        kind_info((EntityKind)occupant.kind)->relevance == RELEVANT_TO_TEAM) {
        return RANK_GOAL;
    }
    const Vec2 eye = pawn_position(&own->pawn);
    if (vec2_equal(eye, vec2(0, 0))) {
        return RANK_NEAREST; /* A spectator is in no place. */
    }
    const int32_t *fields = sent_entity_cache_row(history, occupant.row)->fields;
    Vec2 place = vec2_from_mm(fields[FIELD_X], fields[FIELD_Y]);
    if (kind_flies(occupant.kind)) {
        const uint16_t age =
            (uint16_t)(sent_entity_cache_tick(history) - (Tick)fields[FIELD_LAUNCH_TICK]);
        const Vec2 velocity = vec2_from_mm(fields[FIELD_LAUNCH_VX], fields[FIELD_LAUNCH_VY]);
        place = vec2_add_scaled(place, velocity, (float)age * TICK_S);
    }
    return (int)minf(RANK_NEAREST + vec2_distance(eye, place), RANK_COUNT - 1);
}

static int keep_to_limit(const SentEntityCache *history, const uint16_t *slots, int slot_count,
                         const OwnState *own, uint16_t *kept)
{
    const Occupant *occupants = sent_entity_cache_occupants(history);
    int room[RANK_COUNT] = {0};
    for (int i = 0; i < slot_count; i++) {
        if (occupants[slots[i]].id != ENTITY_NONE) {
            room[rank_of(history, occupants[slots[i]], own)]++;
        }
    }
    for (int rank = 0, left = SNAPSHOT_ENTITIES_MAX; rank < RANK_COUNT; rank++) {
        room[rank] = min_int(room[rank], left);
        left -= room[rank];
    }
    int count = 0;
    for (int i = 0; i < slot_count; i++) {
        Occupant occupant = occupants[slots[i]];
        if (occupant.id != ENTITY_NONE && room[rank_of(history, occupant, own)]-- > 0) {
            kept[count++] = slots[i];
        }
    }
    return count;
}

void snapshot_plan_make(SnapshotPlan *plan, const SentEntityCache *history,
                        const BaselineHistoryPage *base, const uint16_t *slots, int slot_count,
                        const OwnState *own)
{
    const Occupant *occupants = sent_entity_cache_occupants(history);
    uint16_t kept[SNAPSHOT_ENTITIES_MAX];
    int count = slot_count;
    if (slot_count > SNAPSHOT_ENTITIES_MAX) {
        count = keep_to_limit(history, slots, slot_count, own, kept);
        slots = kept;
    }
    plan->left_out = slot_count - count;

    PlanStep *step = plan->steps;
    const Version *versions = base != NULL ? base->versions : NULL;
    int held_count = base != NULL ? base->count : 0;
    int held = 0;
    int secret_count = 0;
    for (int i = 0; i < count; i++) {
        const Occupant *now = &occupants[slots[i]];
        EntityId id = now->id;
        while (held < held_count && versions[held].id != id &&
               entity_id_slot(versions[held].id) <= slots[i]) {
            *step++ = (PlanStep){.kind = STEP_REMOVAL, .held = versions[held++]};
        }
        if (id == ENTITY_NONE) {
            continue;
        }
        if (now->secrets != 0) {
            plan->secret_steps[secret_count++] = (uint16_t)(step - plan->steps);
        }
        if (held < held_count && versions[held].id == id) {
            *step++ = (PlanStep){STEP_UPDATE, false, versions[held++], now->row, now->hash};
        } else {
            *step++ = (PlanStep){STEP_ARRIVAL, false, {.id = id}, now->row, now->hash};
        }
    }
    while (held < held_count) {
        *step++ = (PlanStep){.kind = STEP_REMOVAL, .held = versions[held++]};
    }
    plan->secret_count = secret_count;
    plan->count = (int)(step - plan->steps);
}

/* What sending costs beyond deferring. An arrival may turn out cheaper, but never dearer. */
static int extra_bits(SentEntityCache *history, const PlanStep *step)
{
    uint8_t bytes[2 * ROW_BYTES_MAX];
    BitWriter alone = bit_writer(bytes, sizeof bytes);
    if (step->kind == STEP_UPDATE) {
        sent_entity_cache_write_update(history, step->held, step->row, &alone);
        return (int)alone.bit_count - FRAME_DELTA_SKIP_BITS;
    }
    sent_entity_cache_write_arrival(history, plan_step_arrival(step), (Version){0}, &alone);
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

void snapshot_plan_trim(SnapshotPlan *plan, SentEntityCache *history, Backlog *backlog,
                        EntityId own_body, size_t budget_bits)
{
    int room = (int)budget_bits - FRAME_DELTA_END_BITS;
    for (int i = 0; i < plan->count; i++) {
        room -= plan->steps[i].kind != STEP_ARRIVAL ? FRAME_DELTA_SKIP_BITS : 0;
    }
    Claim claims[SNAPSHOT_ENTITIES_MAX];
    Claim ranked[SNAPSHOT_ENTITIES_MAX];
    int count = gather_claims(plan, history, backlog, own_body, claims);
    memcpy(ranked, claims, (size_t)count * sizeof *claims);
    qsort(ranked, (size_t)count, sizeof *ranked, by_urgency);
    for (int i = 0; i < count; i++) {
        PlanStep *step = &plan->steps[ranked[i].step];
        int bits = extra_bits(history, step);
        step->deferred = bits > room;
        room -= step->deferred ? 0 : bits;
    }
    record_backlog(plan, claims, count, backlog);
}
