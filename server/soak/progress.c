#include "server/soak/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <uv.h>

#define REDRAW_NS UINT64_C(250000000)
#define ERASE_LINE "\r\x1b[K"

Progress progress_make(void)
{
    return (Progress){.shown = uv_guess_handle(fileno(stderr)) == UV_TTY};
}

void progress_show(Progress *progress, const Results *results)
{
    if (!progress || !progress->shown || uv_hrtime() < progress->next_ns) {
        return;
    }
    progress->next_ns = uv_hrtime() + REDRAW_NS;
    const Totals *totals = &results->totals;
    uint64_t game_s = totals->ticks / TICK_HZ;
    bool is_sweep = totals->runs > 0;
    fprintf(stderr,
            ERASE_LINE "%" PRIu64 ":%02" PRIu64 " played, %" PRIu64 " %s, %" PRIu64
                       " rounds, %" PRIu64 " kills, %" PRIu64 " violations",
            game_s / 60, game_s % 60, is_sweep ? totals->runs : totals->bots_joined,
            is_sweep ? "runs" : "bots", totals->rounds, totals->stats[BOT_STAT_KILLS],
            results->violations.total);
}

void progress_clear(const Progress *progress)
{
    if (progress->shown) {
        fputs(ERASE_LINE, stderr);
    }
}
