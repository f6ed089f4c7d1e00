#include "server/soak/troupe/churn.h"

#define CALM_MIN_S 2.0F
#define CALM_MAX_S 40.0F
/* Shorter than the silence that a session bears, so that a stall or a partition excuses no drop. */
#define TROUBLE_MIN_S 0.5F
#define TROUBLE_MAX_S 4.0F
#define RESUME_S 2.0
#define REJOIN_S 30.0

static uint64_t after(uint64_t now_ns, double wait_s)
{
    return now_ns + (uint64_t)(wait_s * 1e9);
}

static bool loses_session(ChurnKind kind)
{
    return kind == CHURN_LEAVE || kind == CHURN_CRASH;
}

static void become_calm(Churn *churn, uint64_t now_ns)
{
    churn->phase = CHURN_CALM;
    churn->due_ns = after(now_ns, rng_range(&churn->rng, CALM_MIN_S, CALM_MAX_S));
}

static void start_trouble(Churn *churn, Player *player, uint64_t now_ns)
{
    int kinds = uplink_can_partition(&player->uplink) ? CHURN_KIND_COUNT : CHURN_PARTITION;
    churn->phase = CHURN_TROUBLED;
    churn->kind = (ChurnKind)rng_below(&churn->rng, kinds);
    churn->due_ns = after(now_ns, rng_range(&churn->rng, TROUBLE_MIN_S, TROUBLE_MAX_S));
    churn->troubled_ns = now_ns;
    churn->seat = player->status->seat;
    player->tally.results->totals.churn[churn->kind]++;
    if (churn->kind == CHURN_LEAVE) {
        churn->token = player_leave(player);
    } else if (churn->kind == CHURN_CRASH) {
        churn->token = player_vanish(player);
    } else if (churn->kind == CHURN_PARTITION) {
        int directions = 1 + rng_below(&churn->rng, 3);
        uplink_partition(&player->uplink, directions & 1, directions & 2);
    }
}

/* One who left shows the old token too: the goodbye may have been lost, and the seat be held. */
static void end_trouble(Churn *churn, Player *player, uint64_t now_ns)
{
    Error error;
    churn->phase = CHURN_RECOVERING;
    churn->last_tick = player->newest_tick;
    churn->due_ns = after(now_ns, (loses_session(churn->kind) ? REJOIN_S : RESUME_S) +
                                      2 * plan_longest_delay_s(player->run->plan));
    if (!loses_session(churn->kind)) {
        uplink_partition(&player->uplink, false, false);
    } else if (uplink_reopen(&player->uplink, &error)) {
        player_join(player, churn->token, now_ns);
    } else {
        player_fail(player, "bot_never_joined", error.text);
    }
}

Churn churn_make(uint64_t seed, uint64_t now_ns)
{
    Churn churn = {.rng = rng_make(seed)};
    become_calm(&churn, now_ns);
    return churn;
}

bool churn_disturb(Churn *churn, Player *player, double time_left_s, uint64_t now_ns)
{
    if (player->has_failed) {
        return true;
    }
    bool due = now_ns >= churn->due_ns;
    bool cut_short = time_left_s <= 0 && now_ns >= after(churn->troubled_ns, TROUBLE_MIN_S);
    if (churn->phase == CHURN_TROUBLED && (due || cut_short)) {
        end_trouble(churn, player, now_ns);
    } else if (churn->phase == CHURN_CALM && due && time_left_s >= TROUBLE_MIN_S &&
               player->has_joined && player_is_playing(player)) {
        start_trouble(churn, player, now_ns);
    }
    return !(churn->phase == CHURN_TROUBLED && churn->kind == CHURN_STALL);
}

void churn_watch(Churn *churn, const Player *player, Tick newest_tick, uint64_t now_ns)
{
    if (churn->phase != CHURN_RECOVERING || player->has_failed) {
        return;
    }
    Findings *findings = &player->tally.results->findings;
    const SessionStatus *status = player->status;
    if (player_is_in_step(player, newest_tick) && player->newest_tick > churn->last_tick) {
        if (churn->kind == CHURN_CRASH && status->seat != churn->seat) {
            findings_add(findings, "seat_lost", newest_tick, "%s had seat %d, and came back to %d",
                         player->name, churn->seat, status->seat);
        }
        become_calm(churn, now_ns);
    } else if (status->phase == SESSION_DOWNLOADING && !loses_session(churn->kind)) {
        become_calm(churn, now_ns); /* The map has changed, so there is nothing to catch up with. */
    } else if (now_ns >= churn->due_ns) {
        findings_add(findings, "bot_out_of_step", newest_tick, "%s has not caught up after %s: %s",
                     player->name, loses_session(churn->kind) ? "joining again" : "a silence",
                     status->text);
        become_calm(churn, now_ns);
    }
}
