#!/usr/bin/env bash
# The campaign's progress is on disk as soon as it is won.
source tests/e2e/lib/server.sh

map_at_start() {
    printf 'status json\nquit\n' |
        sightline-server --bind 127.0.0.1 --port 0 --web off --paused --campaign stars.json 2>log | jq -r .map
}

test_progress_survives_a_crash() {
    expect_equal "$(map_at_start)" gatehouse
    echo 'step 6000' >commands
    background sh -c 'exec sightline-server --bind 127.0.0.1 --port 0 --web off --paused \
        --bots 3 --tune round.results=600 --campaign stars.json <commands >out 2>log'
    local server=$!
    eventually grep -q 'campaign: . of 24 stars' log
    kill -KILL "$server"
    wait "$server" || true
    expect_json '.stars.gatehouse[0] == "loot" and .stars.market == []' stars.json
    expect_equal "$(map_at_start)" market
}

test_a_damaged_file_is_refused_and_kept() {
    printf '{\n"version": 1,\n"stars": oops' | tee stars.json >before
    expect_status 1 sightline-server --bind 127.0.0.1 --port 0 --campaign stars.json
    expect_match 'stars.json:3' err
    cmp before stars.json
}

run_tests "$@"
