#!/usr/bin/env bash
# sightline-soak against the real server, on loopback.
source tests/e2e/lib/server.sh

# Leaves the soak's id in soak_id, and its server's in server_id, once a bot is in the match.
start_long_soak() {
    background sightline-soak --bots 2 --map empty:16 --duration 2m --json --out kept >out 2>err
    soak_id=$!
    eventually grep -qs joined kept/server.log
    server_id=$(pgrep -P "$soak_id")
}

expect_soak_status() {
    local status=0
    wait "$soak_id" || status=$?
    expect_equal "$status" "$1"
}

test_bots_play_through_a_bad_link() {
    expect_status 0 sightline-soak --bots 4 --map random:32 --mode deathmatch --duration 3s \
        --loss 10 --latency 40 --jitter 10 --json
    expect_json '.ok and .bots_joined == 4 and .ticks >= 180 and .hash == null' out
    expect_json '.snapshots | .received > 0 and .lost > 0 and .mismatched == 0' out
    expect_json '.tick_us.max > 0 and .server_rss_kib.start > 0 and .up_bytes_per_client_s > 0' out
    expect_json '.server_heap_kib.start > 0' out
}

test_connect_loads_a_running_server_and_says_what_it_skipped() {
    start_server --map empty:16 --max-clients 2
    local connect=(sightline-soak --connect "127.0.0.1:$server_port" --duration 1s --json)
    expect_status 0 "${connect[@]}" --bots 2
    expect_json '.bots_joined == 2 and .tick_us == null and (.skipped | length) == 2' out
    expect_status 1 "${connect[@]}" --bots 3
    expect_json '.violations[0] | .invariant == "bot_never_joined" and (.detail | test("full"))' out
}

test_a_signal_still_gives_the_report_and_stops_the_server() {
    start_long_soak
    kill -TERM "$soak_id"
    expect_soak_status 0
    expect_json '.ok and .stopped_by == "signal"' out
    has_ended "$server_id"
    expect_equal "$(echo kept/*)" 'kept/report.html kept/report.json kept/server.log'
}

test_a_crashed_server_fails_with_its_last_words_and_a_recording() {
    start_long_soak
    kill -KILL "$server_id"
    expect_soak_status 1
    expect_json '.violations[0] | .invariant == "server_crashed" and (.detail | test("joined"))' out
    expect_match 'Repeat with: sightline-soak --seed 1 --bots 2' err
    expect_status 0 sightline-server --check-recording kept/seed-1.slrec --json
    expect_json '.truncated' out
}

test_a_hung_server_fails() {
    start_long_soak
    kill -STOP "$server_id"
    expect_soak_status 1
    expect_json 'any(.violations[]; .invariant == "server_hung")' out
    has_ended "$server_id"
}

test_a_server_that_cannot_start_is_one_clear_line() {
    expect_refusal 1 'missing\.tmx' sightline-soak --map missing.tmx
}

run_tests "$@"
