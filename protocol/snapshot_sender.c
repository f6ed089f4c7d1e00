#include "protocol/snapshot_sender.h"

#include <stdlib.h>

#include "protocol/event_codec.h"
#include "protocol/frame_delta.h"
#include "protocol/input_packet.h"
#include "protocol/row_codec.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    ENDING_BITS = SNAPSHOT_TAIL_BITS + EVENT_LIST_END_BITS,
    /* A crowd leaves this share of a snapshot for events, so that it is not played in silence. */
    EVENT_SHARE_DIVISOR = 16,
};

void snapshot_sender_release(SnapshotSender *sender)
{
    ledger_release(&sender->ledger);
    free(sender->backlog.waits);
    sender->backlog = (Backlog){0};
}

static const int32_t *own_body_row(const History *history, const SnapshotPlan *plan, EntityId body)
{
    const Frame *frame = history_newest(history);
    int index = frame_find(frame, body);
    for (int i = 0; i < plan->count && index >= 0; i++) {
        if (plan->steps[i].index == index) {
            return frame_row(frame, index);
        }
    }
    return NULL;
}

static void write_entities(BitWriter *writer, History *history, const SnapshotPlan *plan)
{
    for (int i = 0; i < plan->count && !writer->failed; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_REMOVAL) {
            frame_delta_write_removal(writer);
        } else if (step->kind == STEP_UPDATE && step->deferred) {
            frame_delta_write_deferral(writer);
        } else if (step->kind == STEP_UPDATE) {
            BitRun update = history_update(history, step->held, step->index);
            bits_write_run(writer, update.data, update.bit_count);
        }
    }
    int previous = -1;
    for (int i = 0; i < plan->count && !writer->failed; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_ARRIVAL && !step->deferred) {
            frame_delta_write_arrival(writer, history_schema(history), history_newest(history),
                                      step->index, previous);
            previous = step->index;
        }
    }
    frame_delta_write_end(writer);
}

/* Nearly always everything fits, so that is tried before anything is measured or ranked. */
static void write_what_fits(BitWriter *writer, History *history, SnapshotPlan *plan,
                            Backlog *backlog, EntityId own_body)
{
    size_t start = writer->bit_count;
    size_t budget = bits_left_to_write(writer) - ENDING_BITS;
    budget -= budget / EVENT_SHARE_DIVISOR;
    write_entities(writer, history, plan);
    if (!writer->failed && writer->bit_count - start <= budget) {
        backlog->count = 0;
        return;
    }
    bits_rewind(writer, start);
    snapshot_plan_trim(plan, history, backlog, own_body, budget);
    write_entities(writer, history, plan);
}

/* Returns the sum of the hashes of what the client will hold. */
static uint32_t fill_page(LedgerPage *page, const History *history, const SnapshotPlan *plan)
{
    const Frame *frame = history_newest(history);
    page->versions = memory_reserve(page->versions, &page->capacity, plan->count, sizeof(Version));
    uint32_t hash_sum = 0;
    for (int i = 0; i < plan->count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_UPDATE && step->deferred) {
            Tick held_tick = frame->tick - (uint16_t)(frame->tick - step->held.tick);
            page->oldest_tick = held_tick < page->oldest_tick ? held_tick : page->oldest_tick;
            page->versions[page->count++] = step->held;
            hash_sum += history_hash(history, step->held);
        } else if (step->kind != STEP_REMOVAL && !step->deferred) {
            const FrameEntry *entry = &frame->entries[step->index];
            page->versions[page->count++] =
                (Version){(uint16_t)frame->tick, (uint16_t)step->index, entry->id};
            hash_sum += entry->hash;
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

SnapshotReport snapshot_send(SnapshotSender *sender, History *history,
                             const SnapshotContent *content, BitWriter *writer)
{
    REQUIRE(bits_left_to_write(writer) >= 8 * SNAPSHOT_BYTES_MIN);
    Tick tick = history_newest(history)->tick;
    LedgerPage *page = ledger_open(&sender->ledger, tick);
    const LedgerPage *base = ledger_base(&sender->ledger);
    uint32_t age = base != NULL ? (uint32_t)(tick - base->tick) : 0;
    EntityId body = content->own.body;
    SnapshotPlan plan;
    snapshot_plan_make(&plan, history, base, content->slots, content->slot_count, body);

    int slack = clamp_int(content->input_slack, SNAPSHOT_SLACK_MIN, INPUT_LEAD_MAX_TICKS);
    snapshot_head_write(writer, (SnapshotHead){tick, age, slack});
    own_row_pack(page->own_row, &content->own, own_body_row(history, &plan, body));
    RowBase own_base = {base != NULL ? base->own_row : NULL, age, tick};
    row_write(writer, schema_of_own_state(), own_base, page->own_row);
    write_what_fits(writer, history, &plan, &sender->backlog, body);

    uint32_t hash_sum = fill_page(page, history, &plan);
    uint16_t checksum = snapshot_checksum(tick, hash_sum, page->own_row, OWN_FIELD_COUNT);
    snapshot_tail_write(writer, (SnapshotTail){sender->backlog.count > 0, checksum});
    int told = event_list_write(writer, content->events, content->event_count);
    REQUIRE(!writer->failed);

    return (SnapshotReport){.full = base == NULL,
                            .deferred = sender->backlog.count + plan.left_out,
                            .longest_wait_ticks = longest_wait(&sender->backlog),
                            .dropped_events = content->event_count - told};
}
