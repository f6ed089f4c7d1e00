/* The path of one tick. */
#include "server/match/dispatch.h"
#include "server/match/fill_ins.h"
#include "server/match/inbox.h"
#include "server/match/match_state.h"
#include "server/match/staging.h"
#include "shared/base/memory.h"

static void take_inputs(Match *match)
{
    Tick next = world_tick(match->world) + 1;
    FOR_EACH_CLIENT (client, match) {
        if (client->phase == CLIENT_PLAYING && client->seat != SEAT_NONE) {
            bool came = input_queue_take(&client->inputs, next, &match->inputs[client->seat]);
            match->counters.missed_inputs += !came && client->inputs.newest_tick != 0;
        }
    }
}

static void check_invariants(Match *match)
{
    Violation found[MATCH_VIOLATIONS_KEPT];
    int count = world_check(match->world, found, COUNT_OF(found));
    match->counters.violations += (uint64_t)count;
    for (int i = 0; i < count && match->violation_count < MATCH_VIOLATIONS_KEPT; i++) {
        match->violations[match->violation_count++] = found[i];
    }
}

static void report(Match *match)
{
    match->counters.ticks++;
    if (match->options.check_invariants) {
        check_invariants(match);
    }
    CALL_HOOK(match, on_tick, match->world);
}

void match_tick(Match *match, uint64_t now_ns)
{
    match->now_ns = now_ns;
    inbox_receive(match);
    take_inputs(match);
    world_step(match->world, match->inputs);
    dispatch_tick(match);
    dispatch_flush(match);

    /* What nobody is waiting for comes after the snapshots have left. */
    report(match);
    fill_ins_think(match);
    staging_follow_round(match);
}

void match_poll(Match *match, uint64_t now_ns)
{
    match->now_ns = now_ns;
    inbox_receive(match);
    if (match->paused) {
        dispatch_stills(match);
    }
    dispatch_flush(match);
}
