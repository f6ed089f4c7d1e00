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

run_tests "$@"
