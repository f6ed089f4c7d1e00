#!/usr/bin/env bash
# How many bots a server holds.
source tests/e2e/lib/server.sh

ramp=(sightline-soak --virtual --map empty:16 --duration 1s)

test_the_capacity_is_the_last_step_that_held() {
    expect_status 0 "${ramp[@]}" --ramp 1:8:2 --max bots_joined=4 --json --html a.html
    expect_json '[.capacity, .bots, .limited_by] == [3, 3, "server"] and
        [.steps[] | [.bots, .ok]] == [[1, true], [3, true], [5, false]]' out
    expect_match 'Snapshots lost' a.html
    local repeat
    read -ra repeat < <(jq -r '.steps[2].violations[0].repeat' out)
    expect_status 1 "${repeat[@]}"
    expect_match 'bots_joined is 5' out
}

test_a_ramp_ends_on_its_last_number_and_says_that_more_may_fit() {
    expect_status 0 "${ramp[@]}" --ramp 1:4:2 --min capacity=4 --out kept
    expect_match '^Capacity: 4 bots or more' out
    expect_status 1 "${ramp[@]}" --ramp 1:4:2 --min capacity=5
    expect_match 'capacity is 4, under' out
}

test_a_ramp_in_which_nothing_held_fails() {
    expect_status 1 "${ramp[@]}" --ramp 2:4:1 --max bots=1 --json
    expect_json '.capacity == 0 and (.steps | length) == 1' out
    expect_status 1 "${ramp[@]}" --ramp 2:4:1 --duration 100h --budget 0.1s
    expect_match 'capacity is unknown' out
}

test_a_ramp_that_cannot_run_is_a_usage_error() {
    local range
    for range in 4:2:1 1:4:0 1:4 1:4:1:1 1:9999:1 a:b:c; do
        expect_refusal 2 FROM:TO:STEP "${ramp[@]}" --ramp "$range"
    done
    expect_refusal 2 'bots cannot be used' "${ramp[@]}" --ramp 1:2:1 --bots 2
    expect_refusal 2 'without --ramp' "${ramp[@]}" --min capacity=1
}

run_tests "$@"
