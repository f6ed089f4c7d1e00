#!/usr/bin/env bash
# The soak's limits, its JUnit file and its config file.
source tests/e2e/lib/server.sh

quick=(sightline-soak --virtual --map empty:16 --duration 1s)

test_a_floor_holds_at_its_value_and_breaks_below_it() {
    expect_status 0 "${quick[@]}" --bots 2 --min bots_joined=2
    expect_status 1 "${quick[@]}" --bots 2 --min bots_joined=3
    expect_match '^limit_exceeded: bots_joined is 2, under the limit of 3' out
    expect_match 'Repeat with: .* --min bots_joined=3' out
}

test_a_floor_needs_a_figure_that_was_measured() {
    expect_status 1 "${quick[@]}" --min round_seconds.max=0
    expect_match '^limit_unmeasured' out
    expect_refusal 2 "min: the report has no number 'kils'" "${quick[@]}" --min kils=1
    expect_refusal 2 'min: lateness_us.p99 cannot be' "${quick[@]}" --min lateness_us.p99=0
}

run_tests "$@"
