#!/usr/bin/env bash
# What a pass of sightline-soak must mean, against servers that misbehave.
source tests/e2e/lib/server.sh

# load [OPTION]...: starts a server and two bots on it, and returns once they have played a while.
load() {
    start_server --map empty:16
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 2 --json "$@" >out 2>err
    soak_id=$!
    eventually status_is '(.players | length) == 2 and .tick > 30'
}

# expect_violation INVARIANT PATTERN: of the soak that `load` started.
expect_violation() {
    local status=0
    wait "$soak_id" || status=$?
    expect_equal "$status" 1
    expect_json "(.ok | not) and .failed_runs == 1 and
        any(.violations[]; .invariant == \"$1\" and (.detail | test(\"$2\")))" out
}

test_no_server_fails_and_says_that_nobody_joined() {
    start_server
    stop_server
    expect_status 1 sightline-soak --connect "127.0.0.1:$server_port" --bots 2 --budget 0.5s
    expect_match "nobody joined: .*127.0.0.1:$server_port" out
    expect_match '^FAILED' out
}

test_a_killed_server_fails_with_the_time_at_which_it_went_silent() {
    load --budget 1m
    local tick
    tick=$(admin status json | jq .tick)
    kill -KILL "$server_id"
    kill -TERM "$soak_id"
    expect_violation match_stalled 'went silent [0-9.]+ s into the run'
    expect_json ".violations[0] | .tick >= $tick - 10 and
        (.detail | capture(\"silent (?<s>[0-9.]+)\").s | tonumber) >= ($tick - 10) / 60" out
}

test_a_server_that_is_paused_half_way_fails() {
    load --budget 1m
    admin pause
    kill -TERM "$soak_id"
    expect_violation match_stalled paused
}

test_a_server_that_is_paused_from_the_start_fails() {
    start_server --map empty:16 --paused
    expect_status 1 sightline-soak --connect "127.0.0.1:$server_port" --bots 2 --budget 1s
    expect_match 'paused' out
}

test_a_paused_server_s_one_snapshot_is_no_sign_of_life() {
    start_server --map empty:16 --paused
    expect_status 1 sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --latency 100 \
        --budget 0.1s
    expect_match 'paused' out
}

test_a_server_that_is_frozen_most_of_the_time_fails() {
    load --budget 1m
    for _ in 1 2; do
        kill -STOP "$server_id"
        sleep 0.9
        kill -CONT "$server_id"
        sleep 0.1
    done
    kill -TERM "$soak_id"
    expect_violation tick_rate_missed 'Hz, not 60'
}

test_a_server_that_races_through_the_duration_fails() {
    load --duration 1m
    admin step 3600
    expect_violation tick_rate_missed 'of game time in'
}

test_a_soak_that_was_itself_held_up_does_not_blame_the_server() {
    load --budget 1m
    kill -STOP "$soak_id"
    sleep 1.5
    kill -CONT "$soak_id"
    kill -TERM "$soak_id"
    wait "$soak_id"
}

test_a_round_that_was_under_way_is_not_a_whole_one() {
    start_server --map empty:16 --mode deathmatch --bots 2 --paused --tune round.length=2 \
        --tune round.warmup=1 --tune round.results=1
    admin step 70
    status_is '.phase == "play"'
    admin resume
    expect_status 0 sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --rounds 1 --json
    expect_json '.round_seconds.max | near(2; 0.1)' out
}

test_a_crowd_hashes_the_password_once() {
    start_server --map empty:32 --password pw
    local TIMEFORMAT='%U %S' bots
    for bots in 1 32; do
        { time sightline-soak --connect "127.0.0.1:$server_port" --password pw --bots "$bots" \
            --duration 0.2s --think-every 30 --json >out 2>err; } 2>>cpu_seconds
    done
    expect_json '.ok and .bots_joined == 32' out
    expect_equal "$(jq -s '.[2] + .[3] < 16 * (.[0] + .[1])' cpu_seconds)" true
}

test_a_password_in_the_environment_does_not_lock_the_bots_out() {
    SIGHTLINE_PASSWORD=secret expect_status 0 sightline-soak --bots 1 --map empty:16 --duration 0.2s
}

test_a_flag_that_cannot_take_effect_is_a_usage_error() {
    start_server --map empty:16
    local connect=(sightline-soak --connect "127.0.0.1:$server_port" --duration 0.2s) flag
    for flag in --map=docks --mode=teams --enemies=3 --tune=round.length=30; do
        expect_refusal 2 "${flag%%=*} has no effect" "${connect[@]}" "$flag"
    done
    expect_refusal 2 'random:SIZE' sightline-soak --virtual --map docks --enemies 3
    expect_refusal 2 'at most 64' sightline-soak --virtual --skill=easy{,,,,,,,,}{,,,,,,,}
}

test_more_skills_or_brains_than_bots_is_a_usage_error() {
    local run=(sightline-soak --virtual --map empty:16 --duration 1s)
    expect_refusal 2 'skill lists 2 names for 1 bot:' "${run[@]}" --bots 1 --skill easy,hard
    expect_refusal 2 'brain lists 2 names for 1 bot:' "${run[@]}" --bots 1 --brain={default,killer}
    expect_refusal 2 '9 names for 8 bots' "${run[@]}" --skill=easy{,,,,,,,,}
    expect_refusal 2 '18 names for 16 bots' "${run[@]}" --seeds 1 --skill=easy,hard{,,,,,,,,}
    expect_status 0 "${run[@]}" --bots 2 --skill easy,hard --brain default,killer --json
    expect_json '[.by_skill[].bots, .by_brain[].bots] == [1, 1, 1, 1]' out
}

test_a_limit_that_cannot_be_measured_is_a_usage_error() {
    start_server --map empty:16
    local key
    for key in tick_us.p99 lateness_us.max server_rss_kib.end server_heap_kib.end; do
        expect_refusal 2 "$key cannot be measured" \
            sightline-soak --connect "127.0.0.1:$server_port" --duration 0.2s --max "$key=1"
    done
    for key in lateness_us.p99 bot_frame_ms.max tick_hz_error_percent by_skill.hard.kills \
        server_rss_growth_percent; do
        expect_refusal 2 "$key cannot be measured" sightline-soak --virtual --max "$key=1"
    done
}

test_a_limit_that_got_no_sample_fails() {
    expect_status 1 sightline-soak --virtual --bots 1 --duration 1s --max round_seconds.max=60
    expect_match '^limit_unmeasured: round_seconds.max' out
}

test_the_totals_agree_with_the_verdict() {
    local run=(sightline-soak --bots 1 --map empty:16 --duration 1s --json --max ticks=1)
    expect_status 1 "${run[@]}" --virtual
    expect_json '[.ok, .runs, .failed_runs, .violation_count] == [false, 1, 1, 1]' out
    expect_status 1 "${run[@]}" --seeds 3
    expect_json '[.ok, .runs, .failed_runs, .violation_count] == [false, 3, 3, 1]' out
}

test_a_budget_does_not_excuse_a_simulated_bot_from_joining() {
    expect_status 1 sightline-soak --virtual --bots 64 --map empty:16 --loss 100 --budget 0.1s
    expect_status 0 sightline-soak --seeds 1000 --map random:32 --loss 30 --latency 200 \
        --duration 0.1s --budget 0.3s --json
    expect_json '.stopped_by == "budget" and .bots_joined == .bots' out
}

test_a_slow_leak_fails_a_long_run() {
    cc -shared -fPIC -o leak.so -x c - <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
void *kept;
uint64_t uv_hrtime(void)
{
    static uint64_t (*real)(void);
    void **link = malloc(sizeof *link);
    *link = kept;
    kept = link;
    real = real ? real : dlsym(RTLD_NEXT, "uv_hrtime");
    return real();
}
END
    local run=(sightline-soak --virtual --bots 1 --map empty:16 --mode range --duration 7m --json)
    expect_status 0 "${run[@]}"
    expect_status 1 env LD_PRELOAD="$PWD/leak.so" "${run[@]}"
    expect_json '[.violations[].invariant] == ["memory_grew"]' out
    expect_json '.server_heap_growth_percent > 0' out
}

run_tests "$@"
