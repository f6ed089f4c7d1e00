#!/usr/bin/env bash
# The soak against an earlier report, whose tick is made slow so that timing decides nothing.
source tests/e2e/lib/server.sh

run=(sightline-soak --virtual --bots 2 --map empty:16 --duration 10s --json)

# base BYTES: as if the earlier build had sent this share of the bytes.
base() {
    "${run[@]}" | jq ".down_bytes_per_client_s *= $1 | .raw.windows[][2] *= $1 |
        .tick_us[] *= 1e6" >base.json
}

test_a_tenth_more_bytes_is_a_regression_and_the_same_is_none() {
    base 1
    expect_status 0 "${run[@]}" --compare base.json
    base '(1 / 1.1)'
    expect_status 1 "${run[@]}" --compare base.json
    expect_json '[.violations[].invariant] == ["limit_regressed"] and
        (.comparison[] | select(.verdict == "worse") | .change_percent | near(10; 0.001))' out
    "${run[@]}" >now.json
    expect_status 1 sightline-soak --merge now.json --compare base.json
    expect_match '^down_bytes_per_client_s .* \+10.0% +0.0%  worse' out
}

test_a_figure_that_one_run_lacks_fails() {
    base 1
    jq '.tick_us = null' base.json >blind.json
    expect_status 1 "${run[@]}" --compare blind.json
    expect_match '^limit_unmeasured: tick_us.p50' err
}

test_a_base_that_is_no_yardstick_is_refused() {
    base 1
    expect_refusal 2 "base.json is of .*--bots 2 .*but this is .*--bots 3" \
        "${run[@]}" --bots 3 --compare base.json
    "${run[@]}" --duration 2s >short.json
    expect_refusal 2 'cannot show its noise' "${run[@]}" --duration 2s --compare short.json
    expect_refusal 2 none.json "${run[@]}" --compare none.json
}

run_tests "$@"
