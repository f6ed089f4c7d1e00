#include "tests/soak/troupe/troupe.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/hash.h"
#include "tests/soak/troupe/churn.h"
#include "tests/soak/troupe/rounds.h"

enum {
    SILENCE_MAX_S = 15,
    JOIN_MAX_S = 90,
    /* Hundreds who all unpack a large map in one frame would leave the others to time out. */
    JOINS_PER_FRAME = 16,
    /* Bots see the same moment at slightly different times, and each counts its own deeds. */
    LINGER_TICKS = TICK_HZ / 2,
};

struct Troupe {
    const Plan *plan;
    Results *results;
    Player *players;
    Churn *churns;
    int *frames_to_join;
    int count;
    RoundWatch rounds;
    uint64_t created_ns;
    uint64_t now_ns;
    /* The first and the newest snapshot. */
    Tick first_tick;
    uint64_t first_ns;
    Tick newest_tick;
    uint64_t newest_ns;
    bool cannot_finish;
};

static void note_tick(Troupe *troupe, Tick tick)
{
    if (tick <= troupe->newest_tick) {
        return;
    }
    if (troupe->first_ns == 0) {
        troupe->first_tick = tick;
        troupe->first_ns = troupe->now_ns;
    }
    troupe->newest_tick = tick;
    troupe->newest_ns = troupe->now_ns;
    troupe->results->totals.ticks = tick - troupe->first_tick;
}

static void check_progress(Troupe *troupe)
{
    bool started = troupe->first_ns > 0;
    if (started && !troupe->cannot_finish &&
        troupe->now_ns > troupe->newest_ns + SILENCE_MAX_S * NS_PER_S) {
        troupe->cannot_finish = true;
        findings_add(&troupe->results->findings, "match_stalled", troupe->newest_tick,
                     "no bot has had a new snapshot for %d s", SILENCE_MAX_S);
    }
    bool overdue = troupe->now_ns > troupe->created_ns + JOIN_MAX_S * NS_PER_S;
    for (int i = 0; overdue && i < troupe->count; i++) {
        Player *player = &troupe->players[i];
        if (!player->has_joined && !player->has_failed) {
            player_fail(player, "bot_never_joined", "it was never shown the match");
        }
    }
}

/* The command line refuses this where it can, but the map or the server may choose the mode. */
static void check_rounds_can_end(Troupe *troupe, const View *view)
{
    const Plan *plan = troupe->plan;
    if (view->round.mode == MODE_RANGE && plan->settings->rounds > 0 && plan->ticks == 0 &&
        !troupe->cannot_finish) {
        troupe->cannot_finish = true;
        findings_add(&troupe->results->findings, "round_overdue", view->tick,
                     "a round of range never ends: give --duration");
    }
}

static bool is_plan_fulfilled(const Troupe *troupe)
{
    const Totals *totals = &troupe->results->totals;
    uint64_t rounds = (uint64_t)troupe->plan->settings->rounds;
    return (troupe->plan->ticks > 0 && totals->ticks >= troupe->plan->ticks) ||
           (rounds > 0 && totals->rounds >= rounds &&
            troupe->newest_tick >= troupe->rounds.last_end_tick + LINGER_TICKS);
}

static bool has_everyone_failed(const Troupe *troupe)
{
    for (int i = 0; i < troupe->count; i++) {
        if (!troupe->players[i].has_failed) {
            return false;
        }
    }
    return true;
}

Troupe *troupe_create(const Plan *plan, Route route, Results *results, uint64_t now_ns,
                      Error *error)
{
    Troupe *troupe = NEW(Troupe);
    *troupe = (Troupe){.plan = plan,
                       .results = results,
                       .players = NEW_ARRAY(Player, plan->bots),
                       .churns = NEW_ARRAY(Churn, plan->bots),
                       .frames_to_join = NEW_ARRAY(int, plan->bots),
                       .created_ns = now_ns};
    while (troupe->count < plan->bots) {
        int index = troupe->count++;
        if (!player_open(&troupe->players[index], plan, index, route, results, error)) {
            troupe_destroy(troupe);
            return NULL;
        }
        troupe->frames_to_join[index] = index / JOINS_PER_FRAME;
        if (index < JOINS_PER_FRAME) {
            player_join(&troupe->players[index], (Token){0}, now_ns);
        }
        troupe->churns[index] = churn_make(hash_u64(~plan->seed, (uint64_t)index), now_ns);
    }
    return troupe;
}

void troupe_destroy(Troupe *troupe)
{
    troupe->results->joins_unchecked = !troupe_has_settled(troupe);
    for (int i = 0; i < troupe->count; i++) {
        player_close(&troupe->players[i]);
    }
    free(troupe->players);
    free(troupe->churns);
    free(troupe->frames_to_join);
    free(troupe);
}

void troupe_play(Troupe *troupe, int bot, uint64_t now_ns)
{
    Player *player = &troupe->players[bot];
    Churn *churn = &troupe->churns[bot];
    troupe->now_ns = now_ns;
    if (troupe->frames_to_join[bot] > 0) {
        if (--troupe->frames_to_join[bot] > 0) {
            return;
        }
        player_join(player, (Token){0}, now_ns);
    }
    if (troupe->plan->churn && !churn_disturb(churn, player, now_ns)) {
        return;
    }
    const View *view = player_frame(player, now_ns);
    note_tick(troupe, player->newest_tick);
    churn_watch(churn, player, troupe->newest_tick, now_ns);
    if (view) {
        round_watch_update(&troupe->rounds, view, troupe->results);
        check_rounds_can_end(troupe, view);
        plot_survey(&troupe->results->plot, view);
    }
}

void troupe_review(Troupe *troupe)
{
    check_progress(troupe);
    results_add_sample(troupe->results);
}

bool troupe_is_done(const Troupe *troupe)
{
    return troupe->cannot_finish || has_everyone_failed(troupe) ||
           (is_plan_fulfilled(troupe) && troupe_has_settled(troupe));
}

bool troupe_has_settled(const Troupe *troupe)
{
    for (int i = 0; i < troupe->count; i++) {
        if (!troupe->players[i].has_joined && !troupe->players[i].has_failed) {
            return false;
        }
    }
    return true;
}

double troupe_elapsed_s(const Troupe *troupe)
{
    return (double)(troupe->newest_ns - troupe->first_ns) / NS_PER_S;
}

Relay *troupe_relay(const Troupe *troupe, int bot)
{
    return troupe->players[bot].uplink.relay;
}
