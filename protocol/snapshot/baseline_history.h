/* The server's record of what one client holds after each snapshot that it may yet acknowledge. */
#pragma once

#include "protocol/snapshot/own_row.h"
#include "protocol/snapshot/sent_entity_cache.h"

typedef struct {
    Tick tick;
    Tick oldest_tick; /* Of its versions. */
    int32_t own_row[OWN_FIELD_COUNT];
    Version *versions; /* In slot order. */
    int count;
    int capacity;
} BaselineHistoryPage;

/* All zero is empty. */
typedef struct {
    BaselineHistoryPage *pages; /* Oldest first. Those past `count` are kept for their memory. */
    int count;
    int capacity;
    bool first_is_acknowledged;
    /* The newest acknowledgement, whether it found its page, and the pages opened since. */
    Tick answered_tick;
    bool answer_had_page;
    int unanswered;
} BaselineHistory;

void baseline_history_release(BaselineHistory *baselines);

/* Forgets everything, so that the next snapshot is a full one. */
void baseline_history_clear(BaselineHistory *baselines);

/* A tick that has no page is ignored. */
void baseline_history_acknowledge(BaselineHistory *baselines, Tick tick);

/* The client says that it holds no snapshot before this tick. True if that takes the base away. */
bool baseline_history_disown(BaselineHistory *baselines, Tick before);

/* Starts the page of a new snapshot, and drops those that are too old to code against. For a client
 * that has fallen silent it takes the place of the last one, so that a stall costs no memory. */
BaselineHistoryPage *baseline_history_open(BaselineHistory *baselines, Tick tick);

/* What the open page may be coded against, or NULL. */
const BaselineHistoryPage *baseline_history_base(const BaselineHistory *baselines);

/* What the next snapshot will touch. The second reads what the first fetches. */
void baseline_history_prefetch_pages(const BaselineHistory *baselines);
void baseline_history_prefetch_versions(const BaselineHistory *baselines);
