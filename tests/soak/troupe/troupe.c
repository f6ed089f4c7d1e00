#include "tests/soak/troupe/troupe.h"

#include <math.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/hash.h"
#include "tests/soak/troupe/churn.h"
#include "tests/soak/troupe/pulse.h"
#include "tests/soak/troupe/rounds.h"

enum {
    JOIN_MAX_S = 90, /* Also for a change of map. */
    STARVED_MAX_S = 15,
    /* How long a run that is cut short waits for a sign of life, beyond a round trip. */
    GRACE_S = 2,
    /* Hundreds who all unpack a large map in one frame would leave the others to time out. */
    JOINS_PER_FRAME = 16,
    /* Bots see the same moment at slightly different times, and each counts its own deeds. */
    LINGER_TICKS = TICK_HZ / 2,
};

typedef struct {
    Player player;
    Churn churn;
    int frames_to_join;
} Member;

struct Troupe {
    RunContext run;
    Member *members;
    int count;
    RoundWatch rounds;
    Pulse pulse;
    Tick newest_tick; /* That any bot holds. */
    double stop_s;
    bool joins_reported;
    bool is_done;
};

static Findings *findings_of(const Troupe *troupe)
{
    return &troupe->run.results->findings;
}

static Hearing listen_to_all(const Troupe *troupe, uint64_t now_ns)
{
    Hearing hearing = {.now_s = (double)(now_ns - troupe->run.start_ns) / NS_PER_S,
                       .has_snapshot = troupe->run.results->totals.snapshots_received > 0,
                       .newest_tick = troupe->newest_tick};
    for (int i = 0; i < troupe->count; i++) {
        const Member *member = &troupe->members[i];
        if (member->player.session) {
            const SessionStatus *status = member->player.status;
            bool awaits_ticks = status->phase == SESSION_PLAYING || member->player.is_reconnecting;
            hearing.has_client |= awaits_ticks || status->phase == SESSION_DOWNLOADING;
            hearing.has_listener |= awaits_ticks && member->churn.phase == CHURN_CALM;
            hearing.paused |= status->paused;
        }
    }
    return hearing;
}

/* Other bots get snapshots, so the server's pulse says nothing of this one. */
static void check_is_fed(const Troupe *troupe, Member *member)
{
    Player *player = &member->player;
    int most_s = player_is_playing(player) && player->counted.snapshots_received > 0 ? STARVED_MAX_S
                                                                                     : JOIN_MAX_S;
    if (member->churn.phase == CHURN_CALM &&
        troupe->newest_tick > player->newest_tick + (Tick)most_s * TICK_HZ &&
        !troupe->pulse.has_raced) {
        player_fail(player, "bot_out_of_step", "its snapshots have stopped, unlike the others'");
    }
}

static void check_members(Troupe *troupe)
{
    for (int i = 0; i < troupe->count; i++) {
        Player *player = &troupe->members[i].player;
        if (player->has_failed) {
            continue;
        }
        if (player->has_joined) {
            check_is_fed(troupe, &troupe->members[i]);
        } else if (troupe->pulse.last.now_s > JOIN_MAX_S) {
            player_give_up_joining(player);
        }
    }
}

/* It waits until all have tried, because whether anybody got in is the first thing to say. */
static void report_joins(Troupe *troupe)
{
    troupe->joins_reported = true;
    if (troupe->run.results->totals.bots_joined == 0) {
        findings_add(findings_of(troupe), "bot_never_joined", 0, "nobody joined: %s",
                     troupe->members[0].player.refusal.text);
        return;
    }
    for (int i = 0; i < troupe->count; i++) {
        const Player *player = &troupe->members[i].player;
        if (!player->has_joined) {
            findings_add(findings_of(troupe), "bot_never_joined", 0, "%s: %s", player->name,
                         player->refusal.text);
        }
    }
}

static void close_joins(Troupe *troupe)
{
    if (troupe->joins_reported) {
        return;
    }
    for (int i = 0; i < troupe->count; i++) {
        Player *player = &troupe->members[i].player;
        if (!player->has_joined && !player->has_failed) {
            player_give_up_joining(player);
        }
    }
    report_joins(troupe);
}

/* The command line refuses this where it can, but the map or the server may choose the mode. */
static void check_rounds_can_end(Troupe *troupe, const View *view)
{
    const Plan *plan = troupe->run.plan;
    if (view->round.mode == MODE_RANGE && plan->settings->rounds > 0 && plan->ticks == 0 &&
        !troupe->is_done) {
        troupe->is_done = true;
        troupe->joins_reported = true;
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
            troupe->newest_tick >= troupe->rounds.last_end_tick + LINGER_TICKS);
}

static bool is_ending(const Troupe *troupe)
{
    return troupe->run.results->stopped_by || is_plan_fulfilled(troupe);
}

static bool has_everyone_failed(const Troupe *troupe)
{
    for (int i = 0; i < troupe->count; i++) {
        if (!troupe->members[i].player.has_failed) {
            return false;
        }
    }
    return true;
}

/* It is in the match, or its absence is a violation already. */
static bool is_accounted_for(const Troupe *troupe, const Member *member)
{
    const Player *player = &member->player;
    return player->has_failed || player->is_reconnecting ||
           (member->churn.phase == CHURN_CALM && player_is_in_step(player, troupe->newest_tick));
}

static bool is_everyone_accounted_for(const Troupe *troupe)
{
    for (int i = 0; i < troupe->count; i++) {
        if (!is_accounted_for(troupe, &troupe->members[i])) {
            return false;
        }
    }
    return true;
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

static void judge_absentees(Troupe *troupe)
{
    for (int i = 0; i < troupe->count; i++) {
        Member *member = &troupe->members[i];
        Player *player = &member->player;
        if (!player->has_joined || is_accounted_for(troupe, member)) {
            continue;
        }
        if (member->churn.phase == CHURN_CALM && player_is_playing(player)) {
            player_fail(player, "bot_out_of_step", "it trails the others at the end");
        } else {
            troupe->run.results->returns_unchecked = true;
        }
    }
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
    if (is_alive && is_everyone_accounted_for(troupe)) {
        return true;
    }
    if (!is_out_of_grace(troupe)) {
        return false;
    }
    if (is_alive) {
        judge_absentees(troupe);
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
    for (int i = 0; i < troupe->count; i++) {
        player_close(&troupe->members[i].player);
    }
    free(troupe->members);
    free(troupe);
}

Troupe *troupe_create(const Plan *plan, Route route, Results *results, uint64_t now_ns,
                      Error *error)
{
    Troupe *troupe = NEW(Troupe);
    *troupe = (Troupe){.run = {.plan = plan, .results = results, .start_ns = now_ns},
                       .members = NEW_ARRAY(Member, plan->bots),
                       .pulse.pace.jitter_s = plan->faults.jitter_ms / 1000};
    while (troupe->count < plan->bots) {
        int index = troupe->count++;
        Member *member = &troupe->members[index];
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
    close_joins(troupe);
    destroy(troupe);
}

void troupe_play(Troupe *troupe, int bot, uint64_t now_ns)
{
    Member *member = &troupe->members[bot];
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
    if (player->newest_tick > troupe->newest_tick) {
        troupe->newest_tick = player->newest_tick;
    }
    churn_watch(&member->churn, player, troupe->newest_tick, now_ns);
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
    results->totals.ticks = pulse->started ? troupe->newest_tick - pulse->first_tick : 0;
    pulse_update(pulse, listen_to_all(troupe, now_ns), is_ending(troupe), &results->findings);
    check_members(troupe);
    if (troupe_has_settled(troupe)) {
        close_joins(troupe);
    }
    troupe->is_done = troupe->is_done || pulse->has_stalled || has_everyone_failed(troupe) ||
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
    for (int i = 0; i < troupe->count; i++) {
        const Player *player = &troupe->members[i].player;
        if (!player->has_joined && !player->has_failed) {
            return false;
        }
    }
    return true;
}

double troupe_elapsed_s(const Troupe *troupe)
{
    return troupe->pulse.newest_s - troupe->pulse.first_s;
}

Relay *troupe_relay(const Troupe *troupe, int bot)
{
    return troupe->members[bot].player.uplink.relay;
}
