#include "protocol/snapshot/baseline_history.h"

#include <stdlib.h>

#include "protocol/messages/recycling_queue.h"
#include "protocol/snapshot/snapshot.h"
#include "shared/base/memory.h"

/* Enough that jitter and a few lost packets allocate nothing. */
enum { SPARE_PAGES = 8 };

void baseline_history_release(BaselineHistory *baselines)
{
    for (int i = 0; i < baselines->capacity; i++) {
        free(baselines->pages[i].versions);
    }
    free(baselines->pages);
    *baselines = (BaselineHistory){0};
}

void baseline_history_clear(BaselineHistory *baselines)
{
    *baselines = (BaselineHistory){.pages = baselines->pages, .capacity = baselines->capacity};
}

static void drop_first(BaselineHistory *baselines)
{
    recycle_first(baselines->pages, &baselines->count, sizeof *baselines->pages);
    baselines->first_is_acknowledged = false;
}

/* A slow spell fills the baselines. Once it is over, that memory is for the next client's. */
static void release_spare_pages(BaselineHistory *baselines)
{
    for (int i = baselines->count + SPARE_PAGES;
         i < baselines->capacity && baselines->pages[i].versions != NULL; i++) {
        free(baselines->pages[i].versions);
        baselines->pages[i] = (BaselineHistoryPage){0};
    }
}

static bool make_base(BaselineHistory *baselines, Tick tick)
{
    for (int i = 0; i < baselines->count; i++) {
        if (baselines->pages[i].tick == tick) {
            for (int dropped = 0; dropped < i; dropped++) {
                drop_first(baselines);
            }
            baselines->first_is_acknowledged = true;
            release_spare_pages(baselines);
            return true;
        }
    }
    return false;
}

void baseline_history_acknowledge(BaselineHistory *baselines, Tick tick)
{
    bool had_page = make_base(baselines, tick);
    if (tick > baselines->answered_tick) {
        baselines->answered_tick = tick;
        baselines->answer_had_page = had_page;
        baselines->unanswered = 0;
    }
}

bool baseline_history_disown(BaselineHistory *baselines, Tick before)
{
    if (!baselines->first_is_acknowledged || baselines->pages[0].tick >= before) {
        return false;
    }
    drop_first(baselines);
    return true;
}

/* After an answer that found no page, every page is kept until one does. Otherwise a client that
 * answers seldom might never have a base. */
static bool has_fallen_silent(const BaselineHistory *baselines)
{
    return baselines->answer_had_page && baselines->unanswered == SPARE_PAGES;
}

BaselineHistoryPage *baseline_history_open(BaselineHistory *baselines, Tick tick)
{
    while (baselines->count > 0 &&
           tick - baselines->pages[0].oldest_tick >= SNAPSHOT_BASE_AGE_LIMIT) {
        drop_first(baselines);
    }
    if (has_fallen_silent(baselines) && baselines->count > 1) {
        baselines->count--;
    }
    baselines->unanswered += baselines->unanswered < SPARE_PAGES;
    baselines->pages = memory_reserve(baselines->pages, &baselines->capacity, baselines->count + 1,
                                      sizeof *baselines->pages);
    BaselineHistoryPage *page = &baselines->pages[baselines->count++];
    page->tick = tick;
    page->oldest_tick = tick;
    page->count = 0;
    return page;
}

const BaselineHistoryPage *baseline_history_base(const BaselineHistory *baselines)
{
    return baselines->first_is_acknowledged ? &baselines->pages[0] : NULL;
}

void baseline_history_prefetch_pages(const BaselineHistory *baselines)
{
    if (baselines->count < baselines->capacity) {
        memory_prefetch(&baselines->pages[0], sizeof(BaselineHistoryPage));
        memory_prefetch(&baselines->pages[baselines->count], sizeof(BaselineHistoryPage));
    }
}

void baseline_history_prefetch_versions(const BaselineHistory *baselines)
{
    if (baselines->count < baselines->capacity) {
        const size_t size = (size_t)baselines->pages[0].count * sizeof(Version);
        memory_prefetch(baselines->pages[0].versions, size);
        memory_prefetch(baselines->pages[baselines->count].versions, size);
    }
}
