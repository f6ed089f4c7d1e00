#include "protocol/snapshot/ledger.h"

#include <stdlib.h>

#include "protocol/messages/pool.h"
#include "protocol/snapshot/snapshot.h"
#include "shared/base/memory.h"

/* Enough that jitter and a few lost packets allocate nothing. */
enum { SPARE_PAGES = 8 };

void ledger_release(Ledger *ledger)
{
    for (int i = 0; i < ledger->capacity; i++) {
        free(ledger->pages[i].versions);
    }
    free(ledger->pages);
    *ledger = (Ledger){0};
}

void ledger_clear(Ledger *ledger)
{
    *ledger = (Ledger){.pages = ledger->pages, .capacity = ledger->capacity};
}

static void drop_first(Ledger *ledger)
{
    pool_retire_first(ledger->pages, &ledger->count, sizeof *ledger->pages);
    ledger->first_is_acknowledged = false;
}

/* A slow spell fills the ledger. Once it is over, that memory is for the next client's. */
static void release_spare_pages(Ledger *ledger)
{
    for (int i = ledger->count + SPARE_PAGES;
         i < ledger->capacity && ledger->pages[i].versions != NULL; i++) {
        free(ledger->pages[i].versions);
        ledger->pages[i] = (LedgerPage){0};
    }
}

static bool make_base(Ledger *ledger, Tick tick)
{
    for (int i = 0; i < ledger->count; i++) {
        if (ledger->pages[i].tick == tick) {
            for (int dropped = 0; dropped < i; dropped++) {
                drop_first(ledger);
            }
            ledger->first_is_acknowledged = true;
            release_spare_pages(ledger);
            return true;
        }
    }
    return false;
}

void ledger_acknowledge(Ledger *ledger, Tick tick)
{
    bool had_page = make_base(ledger, tick);
    if (tick > ledger->answered_tick) {
        ledger->answered_tick = tick;
        ledger->answer_had_page = had_page;
        ledger->unanswered = 0;
    }
}

bool ledger_disown(Ledger *ledger, Tick before)
{
    if (!ledger->first_is_acknowledged || ledger->pages[0].tick >= before) {
        return false;
    }
    drop_first(ledger);
    return true;
}

/* After an answer that found no page, every page is kept until one does. Otherwise a client that
 * answers seldom might never have a base. */
static bool has_fallen_silent(const Ledger *ledger)
{
    return ledger->answer_had_page && ledger->unanswered == SPARE_PAGES;
}

LedgerPage *ledger_open(Ledger *ledger, Tick tick)
{
    while (ledger->count > 0 && tick - ledger->pages[0].oldest_tick >= SNAPSHOT_BASE_AGE_LIMIT) {
        drop_first(ledger);
    }
    if (has_fallen_silent(ledger) && ledger->count > 1) {
        ledger->count--;
    }
    ledger->unanswered += ledger->unanswered < SPARE_PAGES;
    ledger->pages =
        memory_reserve(ledger->pages, &ledger->capacity, ledger->count + 1, sizeof *ledger->pages);
    LedgerPage *page = &ledger->pages[ledger->count++];
    page->tick = tick;
    page->oldest_tick = tick;
    page->count = 0;
    return page;
}

const LedgerPage *ledger_base(const Ledger *ledger)
{
    return ledger->first_is_acknowledged ? &ledger->pages[0] : NULL;
}
