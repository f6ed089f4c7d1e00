#!/usr/bin/env bash
# sightline-soak in one process, on its simulated clock and network.
source tests/e2e/lib/harness.sh

repeatable_part() {
    sightline-soak --json "$@" |
        jq -c 'del(.wall_seconds, .tick_hz, .tick_us, .server_rss_kib, .server_heap_kib,
            .raw.tick_ns, .raw.windows[][0, 1, 4])'
}

test_a_seed_decides_the_whole_run() {
    local run=(--virtual --bots 4 --map random:32 --duration 20s --loss 5 --latency 30 --churn)
    repeatable_part "${run[@]}" --seed 7 >first
    repeatable_part "${run[@]}" --seed 7 >again
    repeatable_part "${run[@]}" --seed 8 >other
    cmp first again
    expect_json ".ok and .hash != $(jq .hash first)" other
}

test_results_are_broken_down_by_weapon_brain_and_skill() {
    expect_status 0 sightline-soak --virtual --bots 8 --map random:32 --mode deathmatch --rounds 1 \
        --tune round.length=30 --skill easy,hard --brain default,killer --json
    expect_json '.rounds == 1 and (.round_seconds.max | near(30; 0.1)) and .kills > 0' out
    expect_json '(.by_skill | map_values(.bots)) == {easy: 4, hard: 4}' out
    expect_json '([.by_brain[].kills] | add) == .kills and ([.by_weapon[].kills] | add) > 0' out
}

test_a_short_sweep_passes_through_changes_of_round() {
    expect_status 0 sightline-soak --seeds 6 --rounds 2 --tune round.length=8 \
        --tune round.results=1 --tune round.warmup=1 --json
    expect_json '.runs == 6 and .rounds >= 12 and .bots_joined == .bots' out
}

test_a_link_that_loses_everything_is_a_violation_that_repeats() {
    expect_status 1 sightline-soak --seeds 2 --seed 5 --bots 1 --map empty:16 --loss 100 --json
    expect_json '[.violations[] | [.invariant, .seed]] ==
        [["bot_never_joined", 5], ["bot_never_joined", 6]]' out
    local repeat
    read -ra repeat < <(jq -r '.violations[1].repeat' out)
    expect_status 1 "${repeat[@]}" --json
    expect_json '[.violations[].seed] == [6]' out
}

test_bots_that_think_seldom_still_take_every_snapshot() {
    expect_status 0 sightline-soak --virtual --bots 8 --map empty:16 --mode deathmatch \
        --duration 10s --think-every 6 --json
    expect_json '.snapshots.received >= 8 * 590 and .kills > 0' out
    expect_json 'any(.skipped[]; startswith("bot_stuck"))' out
}

test_a_limit_fails_the_run_only_when_exceeded() {
    local run=(sightline-soak --virtual --bots 2 --map empty:16 --duration 1s)
    expect_status 0 "${run[@]}" --max bots=2 --max snapshots.mismatched=0
    expect_match '^PASSED' out
    expect_status 1 "${run[@]}" --max down_bytes_per_client_s=10
    expect_match '^limit_exceeded: down_bytes_per_client_s' out
}

test_a_budget_stops_a_run_that_would_go_on() {
    expect_status 0 sightline-soak --virtual --bots 1 --map empty:16 --mode range --budget 0.2s --json
    expect_json '.stopped_by == "budget"' out
}

test_rounds_that_cannot_end_are_not_waited_for() {
    expect_status 1 sightline-soak --virtual --bots 1 --map range --rounds 1
    expect_match 'never ends' out
}

test_the_page_shows_a_name_as_text() {
    cp "$PROJECT/server/maps/shipped/manor.tmx" '<script>.tmx'
    expect_status 0 sightline-soak --virtual --map '<script>.tmx' --duration 3s --html page.html
    expect_match '<h2>On &#60;script&#62;' page.html
    expect_match '<polyline' page.html
    expect_no_match '<script' page.html
}

test_a_wrong_command_line_is_status_2() {
    expect_refusal 2 'easy, normal, hard' sightline-soak --skill easy,expert
    expect_refusal 2 'such as tick_us\.p50' sightline-soak --max tick_us=5
    expect_refusal 2 "no number 'speed'" sightline-soak --max speed=5
    expect_refusal 2 'real sockets' sightline-soak --virtual --connect 127.0.0.1:1
    expect_refusal 2 'never ends' sightline-soak --mode range --rounds 1
    expect_refusal 2 '--loss' sightline-soak --loss 101
}

run_tests "$@"
