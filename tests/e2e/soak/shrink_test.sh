#!/usr/bin/env bash
# A failing virtual run, narrowed down.
source tests/e2e/lib/server.sh

test_the_shrunk_command_fails_alike_with_only_what_it_needs() {
    local way repeat
    for way in --virtual --seeds=2; do
        expect_status 1 sightline-soak "$way" --bots 4 --map empty:16 --loss 100 --latency 20 \
            --churn --json
        expect_json '.shrunk | [.invariant, .bots, .faults] == ["bot_never_joined", 1, ["loss"]]' out
        read -ra repeat < <(jq -r .shrunk.repeat out)
        expect_status 1 "${repeat[@]}" --shrink 0 --json
        expect_json '.bots == 1 and .violations[0].invariant == "bot_never_joined" and
            (has("shrunk") | not)' out
    done
}

test_narrowing_that_cannot_take_effect_is_a_usage_error() {
    expect_refusal 2 'needs a run that repeats' sightline-soak --shrink 1m
    expect_refusal 2 'that --seeds draws' sightline-soak --virtual --without drift
    expect_refusal 2 "'rain' is not one of" sightline-soak --seeds 1 --without rain
    expect_refusal 2 'no effect on 8 bots' sightline-soak --virtual --keep-bots 9
}

run_tests "$@"
