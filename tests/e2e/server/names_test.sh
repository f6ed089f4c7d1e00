#!/usr/bin/env bash
# The server and the soak test still have every name that was ever released.
source tests/e2e/lib/server.sh
source tests/e2e/lib/names.sh

# The words after the last colon of each line, as errors list what may be chosen.
choices() {
    sed 's/ (see .*//; s/.*: //' | tr -s ', ' '\n'
}

test_flags_and_their_words() {
    expect_flags sightline-server
    expect_flags sightline-soak
    local flag
    for flag in mode brain; do
        expect_status 2 sightline-server "--$flag" '?'
        choices <err | expect_names "$flag"
    done
    run_console <<<map
    sed '$d; s/ .*//' out | expect_names map
}

test_config_and_tuning_keys() {
    : >empty.ini
    sightline-server --check-config empty.ini | key_paths | expect_names config
    sightline-server --print-tuning --json >out
    jq -r 'keys[]' out | expect_names tuning
    jq '.[]' out | key_paths | expect_names json:print-tuning
}

test_commands_and_what_they_spawn() {
    run_console <<<help
    cut -d ' ' -f 1 out | expect_names command
    run_console <<<password
    key_paths <out | expect_names json:password
    run_console <<<'spawn ? 5 5'
    choices <out >kinds
    local kind
    while read -r kind; do
        run_console <<<"spawn $kind 5 5 ?=1"
        choices <out | sed "s/^/$kind /"
    done <kinds | expect_names spawn
}

test_keys_of_the_dump_and_the_checks() {
    run_console --record match.slrec <<<$'spawn guard 5 5 name=a\nstep\ndump'
    key_paths <out | expect_names json:dump
    sightline-server --check-recording match.slrec --json | key_paths |
        expect_names json:check-recording
    sightline-server --check-map manor --json | key_paths | expect_names json:check-map
}

test_routes_metrics_and_the_status() {
    start_server --paused --bots 1 --check-invariants --http 127.0.0.1:0
    admin status json | tee status | key_paths | expect_names json:status
    local get=(curl --silent --noproxy '*' --max-time "$PATIENCE_S") site route
    site=http://127.0.0.1:$(jq .http_port status)
    for route in $("${get[@]}" "$site/" | grep -oE '/[a-z]+'); do
        "${get[@]}" --fail --output "${route#/}" "$site$route" && echo "$route"
    done | expect_names route
    {
        sed -n 's/^# TYPE //p' metrics
        sed -En 's/="[^"]*"//g; s/^([a-z_]+)\{(.*)\}.*/\1 \2/p' metrics |
            awk -F '[ ,]' '{ for (i = 2; i <= NF; i++) print $1, "label", $i }'
    } | expect_names metric
}

has_logged_a_heist() {
    admin step 1800 >/dev/null
    jq -es 'map(.event) | contains(["detection", "kill", "revive", "delivery", "result"])' \
        events >/dev/null
}

test_keys_of_the_event_log() {
    start_server --events events --bots 8 --seed 1 --tune round.length=90 --tune guard.damage=100
    admin say hello >/dev/null
    expect_status 0 sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --duration 0.2s
    eventually grep -q '"leave"' events
    eventually has_logged_a_heist
    jq '{(.event): ((.actor, .subject | objects) = {})}' events | key_paths |
        expect_names json:events
    jq '.actor, .subject' events | key_paths | expect_names json:events.actor
}

test_keys_of_the_soak_s_report() {
    expect_status 1 sightline-soak --bots 3 --skill easy,normal,hard --duration 1s --json \
        --max ticks=1
    key_paths <out | expect_names json:soak
}

run_tests "$@"
