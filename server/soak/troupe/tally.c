#include "server/soak/troupe/tally.h"

static void tally_kill(Tally tally, const Event *death)
{
    Totals *totals = &tally.results->totals;
    bool of_player = death->subject.seat != SEAT_NONE;
    if (!of_player && !kind_is_creature(death->subject.kind)) {
        return;
    }
    tally_deed(tally, DEED_KILLS);
    if (of_player) {
        tally_deed(tally, DEED_PLAYER_KILLS);
    }
    if (death->weapon >= 0 && death->weapon < WEAPON_COUNT) {
        totals->kills_by_weapon[death->weapon]++;
        totals->player_kills_by_weapon[death->weapon] += of_player;
    }
}

static bool is_winner(const View *view, const Event *round_end)
{
    const PlayerInfo *own = view_player_info(view, view->seat);
    return (int)round_end->amount == OUTCOME_WON &&
           (view->round.mode == MODE_HEIST || round_end->actor.seat == view->seat ||
            (own && team_is_shared(own->team, view->round.winning_team)));
}

static void tally_event(Tally tally, const View *view, const Event *event)
{
    bool acted = event->actor.seat == view->seat;
    bool suffered = event->subject.seat == view->seat;
    if (suffered && (event->kind == EVENT_DEATH || event->kind == EVENT_SPOTTED)) {
        tally_deed(tally, event->kind == EVENT_DEATH ? DEED_DEATHS : DEED_DETECTIONS);
        plot_mark(&tally.results->plot, view, event);
    } else if (acted && event->kind == EVENT_DEATH) {
        tally_kill(tally, event);
    } else if (acted && event->kind == EVENT_DELIVERY) {
        tally_deed(tally, DEED_DELIVERIES);
    } else if (acted && event->kind == EVENT_REVIVE) {
        tally_deed(tally, DEED_REVIVES);
    } else if (event->kind == EVENT_ROUND_END && is_winner(view, event)) {
        tally_deed(tally, DEED_WINS);
    }
}

void tally_deed(Tally tally, Deed deed)
{
    Totals *totals = &tally.results->totals;
    totals->deeds[deed]++;
    totals->deeds_by_brain[tally.brain][deed]++;
    totals->deeds_by_skill[tally.skill][deed]++;
}

void tally_view(Tally tally, const View *view)
{
    for (int i = 0; i < view->event_count; i++) {
        tally_event(tally, view, &view->events[i]);
    }
}
