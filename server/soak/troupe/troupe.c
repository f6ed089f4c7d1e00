#include "server/soak/troupe/troupe.h"

#include <math.h>
#include <stdlib.h>

#include "server/soak/troupe/attendance.h"
#include "server/soak/troupe/rounds.h"
#include "shared/base/memory.h"
#include "shared/math/hash.h"

enum {
    /* How long a run that is cut short waits for a sign of life, beyond a round trip. */
    GRACE_S = 2,
    /* Hundreds who all unpack a large map in one frame would leave the others to time out. */
    JOINS_PER_FRAME = 16,
    /* Bots see the same moment at slightly different times, and each counts its own deeds. */
    LINGER_TICKS = TICK_HZ / 2,
};

struct Troupe {
    RunContext run;
    Attendance bots;
    RoundWatch rounds;
    Pulse pulse;
    double stop_s;
    bool is_done;
};

static Findings *findings_of(const Troupe *troupe)
{
    return &troupe->run.results->findings;
}

/* The command line refuses this where it can, but the map or the server may choose the mode. */
static void check_rounds_can_end(Troupe *troupe, const View *view)
{
    const Plan *plan = troupe->run.plan;
    if (view->round.mode == MODE_RANGE && plan->settings->rounds > 0 && plan->ticks == 0 &&
        !troupe->is_done) {
        troupe->is_done = true;
        troupe->bots.joins_reported = true;
        findings_add(findings_of(troupe), "round_overdue", view->tick,
                     "a round of range never ends: give --duration");
    }
}

static bool is_plan_fulfilled(const Troupe *troupe)
{
    const Plan *plan = troupe->run.plan;
    const Totals *totals = &troupe->run.results->totals;
    /* A server of ours waits for its first bot, but another may be in mid-round. */
    bool has_part_round = plan->settings->connect && troupe->rounds.missed_first_start;
    uint64_t rounds = (uint64_t)plan->settings->rounds;
    return (plan->ticks > 0 && totals->ticks >= plan->ticks) ||
           (rounds > 0 && totals->rounds >= rounds + has_part_round &&
            troupe->bots.newest_tick >= troupe->rounds.last_end_tick + LINGER_TICKS);
}

static bool is_ending(const Troupe *troupe)
{
    return troupe->run.results->stopped_by || is_plan_fulfilled(troupe);
}

/* A simulated run can afford to wait for the bots' own deadlines, and one in which nobody can hear
 * the server has to. */
static bool is_out_of_grace(const Troupe *troupe)
{
    const Plan *plan = troupe->run.plan;
    const Pulse *pulse = &troupe->pulse;
    double since_s = pulse->started && pulse->newest_s <= troupe->stop_s
                         ? fmax(troupe->stop_s, pulse->awaited_since_s)
                         : troupe->stop_s;
    return troupe->run.results->stopped_by && !plan->settings->is_virtual &&
           pulse->last.now_s > since_s + GRACE_S + 2 * plan_longest_delay_s(plan);
}

static bool try_to_end(Troupe *troupe)
{
    Pulse *pulse = &troupe->pulse;
    const Results *results = troupe->run.results;
    /* A paused server still shows a newcomer one snapshot. */
    bool is_alive =
        !results->stopped_by || (results->totals.ticks > 0 && pulse->newest_s > troupe->stop_s);
    if (pace_is_in_doubt(&pulse->pace)) {
        return false;
    }
    if (is_alive && attendance_is_complete(&troupe->bots)) {
        return true;
    }
    if (!is_out_of_grace(troupe)) {
        return false;
    }
    if (is_alive) {
        attendance_judge_absentees(&troupe->bots);
    } else if (pulse->started) {
        pulse_give_up(pulse, findings_of(troupe));
    }
    return true;
}

/* Trouble ends a second before the run does, so that the bots' return is part of it. */
static double time_for_trouble_s(const Troupe *troupe)
{
    uint64_t planned = troupe->run.plan->ticks;
    double ticks_left = (double)planned - (double)troupe->run.results->totals.ticks;
    return is_ending(troupe) ? 0 : planned > 0 ? ticks_left / TICK_HZ - 1 : INFINITY;
}

static void destroy(Troupe *troupe)
{
    for (int i = 0; i < troupe->bots.count; i++) {
        player_close(&troupe->bots.members[i].player);
    }
    free(troupe->bots.members);
    free(troupe);
}

Troupe *troupe_create(const Plan *plan, Route route, Results *results, uint64_t now_ns,
                      Error *error)
{
    Troupe *troupe = NEW(Troupe);
    *troupe = (Troupe){.run = {.plan = plan, .results = results, .start_ns = now_ns},
                       .bots = {.results = results, .members = NEW_ARRAY(Member, plan->bots)},
                       .pulse.pace.jitter_s = plan->faults.jitter_ms / 1000};
    while (troupe->bots.count < plan->bots) {
        int index = troupe->bots.count++;
        Member *member = &troupe->bots.members[index];
        if (!player_open(&member->player, &troupe->run, index, route, error)) {
            destroy(troupe);
            return NULL;
        }
        member->frames_to_join = index / JOINS_PER_FRAME;
        if (index < JOINS_PER_FRAME) {
            player_join(&member->player, (Token){0}, now_ns);
        }
        member->churn = churn_make(hash_u64(~plan->seed, (uint64_t)index), now_ns);
    }
    return troupe;
}

void troupe_destroy(Troupe *troupe)
{
    attendance_close_joins(&troupe->bots);
    destroy(troupe);
}

void troupe_play(Troupe *troupe, int bot, uint64_t now_ns)
{
    Member *member = &troupe->bots.members[bot];
    Player *player = &member->player;
    if (member->frames_to_join > 0) {
        if (--member->frames_to_join > 0) {
            return;
        }
        player_join(player, (Token){0}, now_ns);
    }
    if (troupe->run.plan->churn &&
        !churn_disturb(&member->churn, player, time_for_trouble_s(troupe), now_ns)) {
        return;
    }
    const View *view = player_frame(player, now_ns);
    if (player->newest_tick > troupe->bots.newest_tick) {
        troupe->bots.newest_tick = player->newest_tick;
    }
    churn_watch(&member->churn, player, troupe->bots.newest_tick, now_ns);
    if (view) {
        round_watch_update(&troupe->rounds, view, troupe->run.results);
        check_rounds_can_end(troupe, view);
        plot_survey(&troupe->run.results->plot, view);
    }
}

void troupe_review(Troupe *troupe, uint64_t now_ns)
{
    Results *results = troupe->run.results;
    Pulse *pulse = &troupe->pulse;
    double now_s = (double)(now_ns - troupe->run.start_ns) / NS_PER_S;
    results->totals.ticks = pulse->started ? troupe->bots.newest_tick - pulse->first_tick : 0;
    pulse_update(pulse, attendance_hearing(&troupe->bots, now_s), is_ending(troupe),
                 &results->findings);
    attendance_review(&troupe->bots, pulse);
    troupe->is_done = troupe->is_done || pulse->has_stalled ||
                      attendance_has_all_failed(&troupe->bots) ||
                      (is_ending(troupe) && try_to_end(troupe));
    results_add_sample(results);
}

void troupe_stop(Troupe *troupe, const char *cause)
{
    Results *results = troupe->run.results;
    if (cause && !results->stopped_by && !troupe->is_done) {
        results->stopped_by = cause;
        troupe->stop_s = troupe->pulse.last.now_s;
    }
}

bool troupe_is_done(const Troupe *troupe)
{
    return troupe->is_done;
}

bool troupe_has_settled(const Troupe *troupe)
{
    return attendance_has_settled(&troupe->bots);
}

double troupe_elapsed_s(const Troupe *troupe)
{
    return troupe->pulse.newest_s - troupe->pulse.first_s;
}

Relay *troupe_relay(const Troupe *troupe, int bot)
{
    return troupe->bots.members[bot].player.uplink.relay;
}
