#!/usr/bin/env bash
# Removing players by name, and rounds that the host ends early.
source tests/e2e/lib/server.sh

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

# join NAME [OPTION]...: leaves the client's id in $!.
join() {
    local before
    before=$(grep -c 'joined: ' server.log || true)
    background sightline "127.0.0.1:$server_port" --size 640x360 --autopilot --name "$@" \
        &>>client.log
    eventually has_joined $((before + 1))
}

has_joined() {
    (($(grep -c 'joined: ' server.log || true) == $1))
}

test_each_name_as_status_prints_it_kicks_that_player_alone() {
    start_server --map empty:16 --paused
    local name names=()
    for name in Fox $'Fox\xc2\xa0' $'F\xe2\x81\xa0ox' $'\xe3\x85\xa4' '"Fox"' '#a;"b' 127.0.0.1; do
        join "$name"
    done
    mapfile -t names < <(admin status | tail -n 7 | cut -c 54-)
    expect_equal "${names[1]}, ${names[3]}" 'Fox 2, Player'
    local left
    for left in 6 5 4 3 2 1 0; do
        admin kick "${names[left]}" >/dev/null
        expect_equal "$(admin status json | jq -r '.players[].name')" \
            "$(printf '%s\n' "${names[@]:0:left}")"
    done
}

test_one_who_was_kicked_can_be_banned_by_name() {
    start_server --map empty:16
    join Pest
    admin kick Pest >/dev/null
    admin ban pest >out
    expect_match '^banned 127\.0\.0\.1' out
    expect_refusal 1 banned sightline "127.0.0.1:$server_port" --frames 1
}

test_a_round_that_the_host_ends_still_writes_its_result() {
    local command
    for command in 'map docks' 'mode teams' restart quit; do
        printf '%s\n' 'step 30' "$command" quit | run_console --map manor --mode deathmatch \
            --bots 2 --tune round.warmup=0 --events "$command.events"
        jq -c 'select(.event == "result")' "$command.events" >results
        expect_equal "$(wc -l <results)" 1
        expect_json '.cut_short and .outcome == "none" and .map == "manor" and
            (.players | length == 2)' results
    done
    printf '%s\n' 'step 90' quit | run_console --mode deathmatch --bots 2 --tune round.warmup=0 \
        --tune round.length=1 --events whole.events
    jq -c 'select(.event == "result")' whole.events >results
    expect_json '.cut_short == false' results
}

test_map_is_one_round_and_then_the_rotation_goes_on() {
    printf '%s\n' 'map docks' 'step 400' quit >script
    expect_status 0 sightline-server --bind 127.0.0.1 --port 0 --paused --mode deathmatch --bots 2 \
        --rotation manor --rotation crypt --rotation cloister --events events \
        --tune round.warmup=0 --tune round.length=1 --tune round.results=1 <script
    expect_equal "$(jq -r 'select(.event == "round").map' events | xargs)" \
        'docks crypt cloister manor'
}

run_tests "$@"
