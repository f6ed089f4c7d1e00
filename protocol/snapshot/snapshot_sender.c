#include "protocol/snapshot/snapshot_sender.h"

#include <stdlib.h>

#include "protocol/messages/event_codec.h"
#include "protocol/messages/input_packet.h"
#include "protocol/snapshot/entity_limit.h"
#include "protocol/snapshot/frame_delta.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    ENDING_BITS = SNAPSHOT_TAIL_BITS + EVENT_LIST_END_BITS,
    /* A crowd leaves this share of a snapshot for events, so that it is not played in silence. */
    EVENT_SHARE_DIVISOR = 16,
};

void snapshot_sender_release(SnapshotSender *sender)
{
    baseline_history_release(&sender->baselines);
    free(sender->backlog.waits);
    sender->backlog = (Backlog){0};
    redactor_release(&sender->redactor);
}

int snapshot_choose(SnapshotSender *sender, SentEntityCache *history, const uint16_t *slots,
                    int slot_count, const OwnState *own, ChosenEntity *entities)
{
    uint16_t kept[SNAPSHOT_ENTITIES_MAX];
    if (slot_count > SNAPSHOT_ENTITIES_MAX) {
        slot_count = entity_limit_apply(history, slots, slot_count, own, kept);
        slots = kept;
    }
    return redactor_apply(&sender->redactor, history, slots, slot_count, entities);
}

static const int32_t *own_body_row(const SentEntityCache *history, const SnapshotContent *content)
{
    for (int i = 0; i < content->entity_count; i++) {
        if (content->entities[i].id == content->own.body) {
            return sent_entity_cache_row(history, content->entities[i].row)->fields;
        }
    }
    return NULL;
}

static void write_entities(BitWriter *writer, DeltaCache *deltas, const SnapshotPlan *plan)
{
    for (int i = 0; i < plan->count && !writer->failed; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_REMOVAL) {
            frame_delta_write_removal(writer);
        } else if (step->kind == STEP_UPDATE && step->deferred) {
            frame_delta_write_deferral(writer);
        } else if (step->kind == STEP_UPDATE) {
            delta_cache_write_update(deltas, step->held, step->row, writer);
        }
    }
    Version previous = {0};
    for (int i = 0; i < plan->count && !writer->failed; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_ARRIVAL && !step->deferred) {
            delta_cache_write_arrival(deltas, plan_step_arrival(step), previous, writer);
            previous = plan_step_arrival(step);
        }
    }
    frame_delta_write_end(writer);
}

/* Nearly always everything fits, so that is tried before anything is measured or ranked. */
static void write_what_fits(BitWriter *writer, DeltaCache *deltas, SnapshotPlan *plan,
                            Backlog *backlog, EntityId own_body)
{
    size_t start = writer->bit_count;
    size_t budget = bits_left_to_write(writer) - ENDING_BITS;
    budget -= budget / EVENT_SHARE_DIVISOR;
    write_entities(writer, deltas, plan);
    if (!writer->failed && writer->bit_count - start <= budget) {
        backlog->count = 0;
        return;
    }
    bits_rewind(writer, start);
    snapshot_plan_trim(plan, deltas, backlog, own_body, budget);
    write_entities(writer, deltas, plan);
}

/* Returns the sum of the hashes of what the client will hold. */
static uint32_t fill_page(BaselineHistoryPage *page, const SentEntityCache *history,
                          const SnapshotPlan *plan)
{
    Tick tick = sent_entity_cache_tick(history);
    page->versions = memory_reserve(page->versions, &page->capacity, plan->count, sizeof(Version));
    uint32_t hash_sum = 0;
    for (int i = 0; i < plan->count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_UPDATE && step->deferred) {
            Tick held_tick = tick - (uint16_t)(tick - step->held.tick);
            page->oldest_tick = held_tick < page->oldest_tick ? held_tick : page->oldest_tick;
            page->versions[page->count++] = step->held;
            hash_sum += sent_entity_cache_row(history, step->held.row)->hash;
        } else if (step->kind != STEP_REMOVAL && !step->deferred) {
            page->versions[page->count++] = (Version){step->held.id, step->row, (uint16_t)tick};
            hash_sum += step->hash;
        }
    }
    return hash_sum;
}

static int longest_wait(const Backlog *backlog)
{
    int ticks = 0;
    for (int i = 0; i < backlog->count; i++) {
        ticks = max_int(ticks, backlog->waits[i].ticks);
    }
    return ticks;
}

SnapshotReport snapshot_send(SnapshotSender *sender, DeltaCache *deltas,
                             const SnapshotContent *content, BitWriter *writer)
{
    REQUIRE(bits_left_to_write(writer) >= 8 * SNAPSHOT_BYTES_MIN);
    const SentEntityCache *history = delta_cache_history(deltas);
    Tick tick = sent_entity_cache_tick(history);
    BaselineHistoryPage *page = baseline_history_open(&sender->baselines, tick);
    const BaselineHistoryPage *base = baseline_history_base(&sender->baselines);
    uint32_t age = base != NULL ? (uint32_t)(tick - base->tick) : 0;
    EntityId body = content->own.body;
    SnapshotPlan plan;
    snapshot_plan_make(&plan, base, content->entities, content->entity_count);

    int slack = clamp_int(content->input_slack, SNAPSHOT_SLACK_MIN, INPUT_LEAD_MAX_TICKS);
    snapshot_head_write(writer, (SnapshotHead){tick, age, slack});
    own_row_pack(page->own_row, &content->own, own_body_row(history, content));
    RowBase own_base = {base != NULL ? base->own_row : NULL, age, tick};
    row_write(writer, sent_entity_cache_own_codec(history), own_base, page->own_row);
    write_what_fits(writer, deltas, &plan, &sender->backlog, body);

    uint32_t hash_sum = fill_page(page, history, &plan);
    uint16_t checksum = snapshot_checksum(tick, hash_sum, page->own_row, OWN_FIELD_COUNT);
    snapshot_tail_write(writer, (SnapshotTail){sender->backlog.count > 0, checksum});
    int told = event_list_write(writer, content->events, content->event_count);
    REQUIRE(!writer->failed);

    return (SnapshotReport){.full = base == NULL,
                            .deferred = sender->backlog.count,
                            .longest_wait_ticks = longest_wait(&sender->backlog),
                            .dropped_events = content->event_count - told};
}
