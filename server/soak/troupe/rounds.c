#include "server/soak/troupe/rounds.h"

enum {
    OVERDUE_TICKS = 20 * TICK_HZ /* Longer than the news of a change can take on a live link. */
};

static void count_round(RoundWatch *watch, const Event *end, Results *results)
{
    watch->missed_first_start |= watch->last_end_tick == 0 && watch->play_start_tick == 0;
    results->totals.rounds++;
    results->totals.rounds_won += (int)end->amount == OUTCOME_WON;
    if (watch->play_start_tick > 0 && watch->play_start_tick < end->tick) {
        histogram_add(&results->round_ticks, end->tick - watch->play_start_tick);
    }
    watch->play_start_tick = 0;
    watch->last_end_tick = end->tick;
}

void round_watch_update(RoundWatch *watch, const View *view, Results *results)
{
    for (int i = 0; i < view->event_count; i++) {
        const Event *event = &view->events[i];
        if (event->kind == EVENT_ROUND_START && event->tick > watch->last_end_tick) {
            watch->play_start_tick = event->tick;
        } else if (event->kind == EVENT_ROUND_END && event->tick > watch->last_end_tick) {
            count_round(watch, event, results);
        }
    }
    Tick due_tick = view->round.phase_end_tick;
    if (due_tick > watch->overdue_tick && view->tick > due_tick + OVERDUE_TICKS) {
        watch->overdue_tick = due_tick;
        findings_add(&results->findings, "round_overdue", view->tick,
                     "round %d goes on 20 s after its clock ran out", view->round.number);
    }
}
