#!/usr/bin/env bash
# The soak against a server that is already running, with its status.
source tests/e2e/lib/server.sh

serve() {
    start_server --map empty:16 --http 127.0.0.1:0 "$@"
    http=127.0.0.1:$(admin status json | jq .http_port)
    soak=(sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --json)
}

test_the_server_s_figures_come_from_its_status_and_the_password_from_the_environment() {
    serve --password pw
    SIGHTLINE_PASSWORD=pw expect_status 0 "${soak[@]}" --http "$http" --duration 0.3s \
        --min tick_us.max=1 --min server_rss_kib.end=1000
    expect_json ".tick_us.max <= $(admin status json | jq .tick_us.max) and
        any(.skipped[]; test(\"without --check-invariants\"))" out
    expect_status 1 "${soak[@]}" --http "$http" --duration 0.3s
    expect_json '.violations[0].invariant == "bot_never_joined"' out
}

test_a_status_that_is_not_that_server_s_is_refused() {
    server=other serve
    local other=$http
    serve
    expect_refusal 1 'names the server on port' "${soak[@]}" --http "$other"
    expect_refusal 1 'not the status' "${soak[@]}" --http "127.0.0.1:$server_port"
    stop_server
    expect_refusal 1 "cannot read http://$http/status" "${soak[@]}" --http "$http"
    expect_refusal 2 'ADDR:PORT' "${soak[@]}" --http 127.0.0.1
    expect_refusal 2 'named by --connect' sightline-soak --http "$http"
}

test_two_soaks_with_one_seed_share_a_server_and_a_report() {
    serve
    background "${soak[@]}" --http "$http" --duration 1m >a.json
    local first=$!
    background "${soak[@]}" --duration 1m >b.json
    local second=$!
    eventually status_is '[.players[].name | select(test("^soak-[0-9a-f]{8}-1$"))] | length == 2'
    kill "$first" "$second"
    wait "$first"
    wait "$second"
    expect_status 0 sightline-soak --merge a.json b.json --json
    expect_json '.bots_joined == 2 and .stopped_by == "signal" and .tick_us == null' out
    expect_status 0 sightline-soak --merge a.json --json
    expect_equal "$(jq -c .tick_us out)" "$(jq -c .tick_us a.json)"
}

run_tests "$@"
