#!/usr/bin/env bash
# HTTP, the event log and recordings, and that no slow reader holds the match up.
source tests/e2e/lib/server.sh

start_watched_server() {
    start_server --http 127.0.0.1:0 "$@"
    http_port=$(admin status json | jq .http_port)
}

get() {
    curl --silent --noproxy '*' --max-time "$PATIENCE_S" "${@:2}" "http://127.0.0.1:$http_port$1"
}

expect_ticking() {
    eventually status_is ".tick > $(admin status json | jq .tick) + 10"
}

test_the_routes_answer() {
    start_watched_server --name 'a "b" \ <c>' --bots 2 --paused
    admin step 30
    expect_equal "$(get /healthz)" ok
    get /status >out
    expect_json '.tick == 30 and .name == "a \"b\" \\ <c>" and (.players | length) == 2 and
        ([.tick_us, .lateness_us] | all(.p50 <= .p99 and .p99 <= .max)) and .tick_us.max > 0' out
    get /metrics --include >out
    expect_match '^Content-Type: text/plain; version=0\.0\.4' out
    expect_match '^sightline_bots 2$' out
    expect_match '^sightline_tick_duration_seconds_bucket\{le="\+Inf"\} 30$' out
    grep -qF 'name="a \"b\" \\ <c>"' out
    expect_equal "$(get /nothing -o out -w '%{http_code}')" 404
    expect_equal "$(get /status -X POST -o out -w '%{http_code}')" 405
}

server_holds_sockets() {
    (($(find "/proc/$server_id/fd" -lname 'socket:*' | wc -l) >= $1 + 3))
}

test_http_comes_back_after_its_connections_were_all_taken() {
    start_watched_server --paused
    local held=() each
    while ((${#held[@]} < 256)); do
        exec {each}<>"/dev/tcp/127.0.0.1/$http_port"
        held+=("$each")
    done
    eventually server_holds_sockets 256
    kill -STOP "$server_id"
    eventually grep -q '^State:.*stopped' "/proc/$server_id/status"
    for each in "${held[@]}"; do
        exec {each}>&-
    done
    kill -CONT "$server_id"
    # Sooner than the closed connections' time-out, which would wake it anyway.
    expect_equal "$(get /healthz --max-time 4)" ok
}

test_the_event_log_tells_the_round() {
    echo '{"event":"earlier"}' >events
    run_console --map random:24 --mode deathmatch --enemies 4 --bots 6 --events events \
        --tune round.length=30 <<<$'say well "played"\nstep 2100'
    jq -sc . events >all
    expect_json '.[0].event == "earlier" and
        any(.event == "chat" and .text == "well \"played\"") and any(.event == "detection") and
        any(.event == "kill" and .actor.name != null and .subject.kind == "player") and
        any(.event == "result" and (.players | length) == 6 and .tick > 0)' all
}

test_a_recording_starts_at_tick_0_and_overwrites_nothing() {
    run_console --bots 2 --record match.slrec <<<'step 200'
    run_console --bots 2 --record match.slrec <<<'step 20'
    expect_status 0 sightline-server --check-recording match.slrec --json
    expect_json '.ticks == 200 and .truncated == false' out
}

has_recorded() {
    sightline-server --check-recording match.slrec --json 2>/dev/null | jq -e ".ticks >= $1" >/dev/null
}

test_a_killed_server_leaves_all_but_the_last_two_seconds() {
    start_server --bots 2 --paused --record match.slrec
    admin step 600
    eventually has_recorded 480
    kill -KILL "$server_id"
    expect_status 0 sightline-server --check-recording match.slrec --json
    expect_json '.ticks >= 480 and .truncated' out
}

test_a_full_disk_stops_the_files_and_not_the_match() {
    ulimit -f 16
    start_server --map random:24 --bots 8 --record match.slrec --events /dev/full
    admin step 1500
    expect_ticking
    eventually grep -q 'error: Recording stopped: .*match\.slrec' server.log
    expect_match 'warning: Events lost' server.log
    stop_server
    expect_equal "$(grep -c 'Recording stopped' server.log)" 1
    has_recorded 1
}

test_readers_who_never_read_hold_nothing_up() {
    mkfifo stalled && exec 3<>stalled
    { printf "say $(printf 'x%.0s' {1..190})%.0s\n" {1..8000} && printf 'status json\n%.0s' {1..3000}; } >script
    background sightline-server --bind 127.0.0.1 --port 0 --bots 2 --control server.sock \
        --http 127.0.0.1:0 --events stalled <script >&3 2>&3
    server_id=$!
    eventually server_answers
    http_port=$(admin status json | jq .http_port)
    exec 4<>"/dev/tcp/127.0.0.1/$http_port" && printf 'GET /met' >&4
    eventually has_dropped_lines
    expect_ticking
    stop_server
}

has_dropped_lines() {
    get /metrics | grep '^sightline_dropped_log_lines_total [1-9]' >/dev/null
}

test_a_stall_is_counted_and_logged() {
    start_server --bots 2
    expect_ticking
    kill -STOP "$server_id" && sleep 1.2 && kill -CONT "$server_id"
    eventually grep -q 'warning: cannot keep up: skipped [0-9]* ticks' server.log
    eventually status_is '.skipped_ticks >= 60'
}

wakings() {
    cat "/proc/$server_id"/task/*/status | awk '/^voluntary_ctxt/ { sum += $2 } END { print sum }'
}

test_an_empty_server_sleeps() {
    [[ -r /proc/self/status ]] || skip 'there is no /proc'
    start_watched_server </dev/null
    local before
    before=$(wakings)
    sleep 1
    (($(wakings) - before < 10)) || fail "it woke $(($(wakings) - before)) times"
    [[ $(ps -o state= -p "$server_id") == S ]] || fail 'it is not asleep'
    status_is '.tick == 0'
    admin spawn marker 5 5 >/dev/null
    expect_ticking
}

run_tests "$@"
