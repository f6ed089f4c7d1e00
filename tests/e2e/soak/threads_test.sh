#!/usr/bin/env bash
# The programs with more than one thread. CI also runs this under the thread sanitiser.
source tests/e2e/lib/server.sh

readonly CROWD=(--bots 40 --think-every 4 --map random:48 --mode teams --json)

test_a_virtual_run_ends_the_same_on_any_number_of_threads() {
    expect_status 0 sightline-soak --virtual "${CROWD[@]}" --duration 3s
    jq -c '[.hash, .snapshots, .raw.bytes_down]' out >alone
    expect_status 0 sightline-soak --virtual "${CROWD[@]}" --duration 3s --threads 3
    expect_equal "$(jq -c '[.hash, .snapshots, .raw.bytes_down]' out)" "$(<alone)"
}

thread_count() {
    find "/proc/$server_id/task" -mindepth 1 -maxdepth 1 | wc -l
}

test_a_server_with_workers_serves_real_clients() {
    start_server --map random:48 --mode teams
    local usual
    usual=$(thread_count)
    stop_server
    start_server --map random:48 --mode teams --max-clients 40 --threads 3
    expect_equal "$(thread_count)" $((usual + 2))
    sightline-soak --connect "127.0.0.1:$server_port" --bots 40 --think-every 8 --duration 3s \
        --json >out || true # A slow machine may miss the tick rate, which is not the point here.
    expect_json '.bots_joined == 40 and .snapshots.received > 0 and .snapshots.mismatched == 0' out
    stop_server
}

test_the_runs_of_a_sweep_share_nothing() {
    expect_status 0 sightline-soak --seeds 4 --duration 2s --json
    expect_json '.runs == 4' out
}

test_threads_are_refused_for_a_server_that_runs_already() {
    expect_refusal 2 'threads' sightline-soak --connect 127.0.0.1:1 --threads 2
}

run_tests "$@"
