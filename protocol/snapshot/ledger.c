#include "protocol/snapshot/ledger.h"

#include <stdlib.h>

#include "protocol/pool.h"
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
    ledger->count = 0;
    ledger->first_is_acknowledged = false;
}

static void drop_first(Ledger *ledger)
{
    pool_retire_first(ledger->pages, &ledger->count, sizeof *ledger->pages);
    ledger->first_is_acknowledged = false;
}

/* A stall fills the whole ledger. Once it is over, that memory is for the next client who stalls.
 */
static void release_spare_pages(Ledger *ledger)
{
    for (int i = ledger->count + SPARE_PAGES;
         i < ledger->capacity && ledger->pages[i].versions != NULL; i++) {
        free(ledger->pages[i].versions);
        ledger->pages[i] = (LedgerPage){0};
    }
}

void ledger_acknowledge(Ledger *ledger, Tick tick)
{
    for (int i = 0; i < ledger->count; i++) {
        if (ledger->pages[i].tick == tick) {
            for (int dropped = 0; dropped < i; dropped++) {
                drop_first(ledger);
            }
            ledger->first_is_acknowledged = true;
            release_spare_pages(ledger);
            return;
        }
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

LedgerPage *ledger_open(Ledger *ledger, Tick tick)
{
    while (ledger->count > 0 && tick - ledger->pages[0].oldest_tick >= SNAPSHOT_BASE_AGE_LIMIT) {
        drop_first(ledger);
    }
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
