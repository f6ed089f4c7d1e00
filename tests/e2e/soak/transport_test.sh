#!/usr/bin/env bash
# The soak's bots on a browser's transports.
source tests/e2e/lib/server.sh

all=(--transport "enet,websocket,webrtc" --map empty:16 --json)

need_page() {
    start_server --map empty:16
    status_is '.urls != []' || skip "the server was built with no page"
}

test_the_server_sees_each_bot_on_its_transport() {
    need_page
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 3 --duration 1m --json \
        --transport enet,websocket,webrtc >out
    local soak=$!
    eventually status_is '[.players | sort_by(.name)[].transport] == ["enet", "websocket", "webrtc"]'
    kill "$soak"
    wait "$soak"
    expect_json '.ok and [.by_transport[].bots] == [1, 1, 1]' out
}

test_a_server_of_the_soak_s_own_takes_them_with_faults() {
    need_page
    expect_status 0 sightline-soak "${all[@]}" --bots 4 --duration 0.5s --latency 5
    expect_json '.bots_joined == 4 and [.by_transport[].bots] == [2, 1, 1]' out
}

test_loss_costs_a_data_channel_its_share_of_snapshots() {
    need_page
    # A handshake resends by the real clock, so this takes the first seed that loses none of it.
    local seed
    for seed in {1..40}; do
        expect_status 0 sightline-soak --virtual --transport webrtc --bots 1 --map empty:16 \
            --loss 10 --duration 20s --seed "$seed" --json
        if jq -e '.by_transport.webrtc.snapshots > 0.95 * .snapshots.received' out >/dev/null; then
            expect_json '.snapshots | .lost / (.lost + .received) | near(0.1; 0.035)' out
            return
        fi
    done
    fail "no data channel opened"
}

test_a_websocket_comes_through_every_kind_of_churn() {
    need_page
    expect_status 0 sightline-soak --virtual --transport websocket --bots 4 --map empty:16 \
        --churn --loss 10 --latency 100 --duration 2m --json
    expect_json '(.churn | all(. > 0)) and .frames_percent.frozen > 0 and
        .by_transport.websocket.snapshots == .snapshots.received' out
}

test_a_transport_that_cannot_be_used_is_a_usage_error() {
    expect_refusal 2 "'tcp' is not one of" sightline-soak --transport tcp
    expect_refusal 2 'transport lists 3 names for 2' sightline-soak "${all[@]}" --bots 2
    expect_refusal 2 'single virtual run' sightline-soak "${all[@]}" --seeds 2
}

run_tests "$@"
