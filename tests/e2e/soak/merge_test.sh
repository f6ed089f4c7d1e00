#!/usr/bin/env bash
# One report made of several.
source tests/e2e/lib/server.sh

part() {
    sightline-soak --virtual --mode deathmatch --map empty:16 --duration 8s --loss 5 --json "$@"
}

test_every_count_is_the_sum_of_the_parts() {
    part --bots 4 --churn --skill easy,hard >a.json
    part --bots 2 --seed 2 --brain killer --tune round.length=2 >b.json
    expect_status 0 sightline-soak --merge a.json b.json --json
    local counts='{runs, bots, bots_joined, ticks, rounds, rounds_won, kills, player_kills, deaths,
        wins, snapshots, churn} + with_entries(select(.key | startswith("by_")))'
    jq -s "map($counts) | . as [\$a, \$b, \$sum] | [.[] | paths(numbers)] | length > 100 and
        all(. as \$p | (\$a | getpath(\$p)) + (\$b | getpath(\$p)) == (\$sum | getpath(\$p)))" \
        a.json b.json out >same
    expect_equal "$(<same)" true
    expect_json '.bots == 6 and .snapshots.lost > 0' out
}

test_percentiles_and_rates_come_from_the_samples() {
    part --bots 1 >one.json
    # Below 128, a bucket's index is its value. The parts' medians are 10 and 100.
    jq '.raw |= . + {client_us: 1000000, bytes_down: 100,
        prediction_error_um: {sum: 9900, max: 10, buckets: [[10, 990]]}}' one.json >a.json
    jq '.raw |= . + {client_us: 3000000, bytes_down: 900,
        prediction_error_um: {sum: 2000, max: 100, buckets: [[100, 20]]}}' one.json >b.json
    expect_status 0 sightline-soak --json --merge a.json b.json
    expect_json '(.prediction_error_m | map(. * 1e6 | round)) == [10, 100, 100] and
        .down_bytes_per_client_s == 250' out
}

test_a_failed_part_or_a_limit_fails_the_whole() {
    part --bots 1 >a.json
    part --bots 1 --seed 2 --max ticks=1 >b.json 2>err || true
    expect_status 1 sightline-soak --merge a.json b.json --json
    expect_json '.failed_runs == 1 and (.violations[0].repeat | test("seed 2 .*--max ticks=1"))' out
    expect_status 1 sightline-soak --merge a.json --min bots=2 --html a.html
    expect_status 1 sightline-soak --merge a.json --max lateness_us.max=5
    expect_match '^limit_unmeasured' out
}

test_what_cannot_be_merged_is_refused() {
    part --bots 1 >a.json
    echo '{"ok":' >cut.json
    echo '{"ok":true}' >other.json
    jq '.raw.round_ticks.buckets = [[99999, 1]]' a.json >bucket.json
    jq '.ok = false' a.json >verdict.json
    jq '.hash = null | .raw.tick_us = .raw.tick_ns' a.json >real.json
    local merge=(sightline-soak --merge a.json)
    expect_refusal 2 'cut.json:2:' "${merge[@]}" cut.json
    expect_refusal 2 'other.json: not the' "${merge[@]}" other.json
    expect_refusal 2 "bucket.json: 'raw.round_ticks'" "${merge[@]}" bucket.json
    expect_refusal 2 "verdict.json: 'ok'" "${merge[@]}" verdict.json
    expect_refusal 2 'do not add up' "${merge[@]}" real.json
    expect_refusal 2 'named twice' "${merge[@]}" ./a.json
    expect_refusal 2 'bots has no effect' "${merge[@]}" --bots 2
    expect_refusal 2 'a report to merge' "${merge[@]}" --html a.json
}

run_tests "$@"
