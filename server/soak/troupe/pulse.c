#include "server/soak/troupe/pulse.h"

#define SILENCE_MAX_S 15.0

static void note_tick(Pulse *pulse, Hearing hearing)
{
    if (!pulse->started) {
        pulse->started = true;
        pulse->first_tick = hearing.newest_tick;
        pulse->first_s = hearing.now_s;
    }
    pulse->newest_tick = hearing.newest_tick;
    pulse->newest_s = hearing.now_s;
    pulse->awaited_since_s = hearing.now_s;
    double game_s = (double)(pulse->newest_tick - pulse->first_tick) / TICK_HZ;
    pace_note(&pulse->pace, (Arrival){game_s, pulse->last.now_s, hearing.now_s});
}

static void check_rate(Pulse *pulse, bool is_ending, Findings *findings)
{
    Slowdown slowdown;
    if (pace_review(&pulse->pace, is_ending, &slowdown)) {
        double span_s = slowdown.to_s - slowdown.from_s;
        findings_add(findings, "tick_rate_missed", pulse->newest_tick,
                     "from %.1f to %.1f s into the run the server ticked at %.1f Hz, not %d, and "
                     "lost %.1f s",
                     slowdown.from_s, slowdown.to_s, TICK_HZ * (1 - slowdown.lost_s / span_s),
                     TICK_HZ, slowdown.lost_s);
    }
    /* No delay can make more ticks arrive than the whole run has had time for. */
    double game_s = (double)(pulse->newest_tick - pulse->first_tick) / TICK_HZ;
    if (!pulse->has_raced && game_s > 1.02 * pulse->last.now_s + 0.25) {
        pulse->has_raced = true;
        findings_add(findings, "tick_rate_missed", pulse->newest_tick,
                     "the server ran %.1f s of game time in %.1f s", game_s, pulse->last.now_s);
    }
}

void pulse_update(Pulse *pulse, Hearing hearing, bool is_ending, Findings *findings)
{
    if (hearing.has_snapshot && (!pulse->started || hearing.newest_tick > pulse->newest_tick)) {
        note_tick(pulse, hearing);
    }
    pulse->last = hearing;
    if (!hearing.has_client) {
        pace_restart(&pulse->pace);
    }
    if (!hearing.has_listener) {
        pulse->awaited_since_s = hearing.now_s;
    }
    check_rate(pulse, is_ending, findings);
    if (pulse->started && hearing.now_s > pulse->awaited_since_s + SILENCE_MAX_S) {
        pulse_give_up(pulse, findings);
    }
}

void pulse_give_up(Pulse *pulse, Findings *findings)
{
    pulse->has_stalled = true;
    findings_add(findings, "match_stalled", pulse->newest_tick,
                 "the server %s %.1f s into the run, and no bot has had a new tick for %.1f s",
                 pulse->last.paused ? "stood paused from" : "went silent", pulse->newest_s,
                 pulse->last.now_s - pulse->newest_s);
}
