#!/usr/bin/env bash
# The real game, with no display, joining a real server or being told why it cannot.
source tests/e2e/lib/server.sh

[[ -x $SIGHTLINE_BUILD/bin/sightline ]] || skip 'the game was not built'
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
readonly GAME=(sightline --size 640x360 --autopilot)

play() {
    "${GAME[@]}" "127.0.0.1:$server_port" --frames 3 "$@"
}

test_a_full_server_says_so() {
    start_server --max-clients 1
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --duration 1m &>soak.log
    eventually status_is '.players | length == 1'
    expect_refusal 1 'full' play
}

test_a_server_that_does_not_answer_is_named() {
    start_server
    kill -STOP "$server_id"
    expect_refusal 1 "127\.0\.0\.1.*$server_port" play
}

test_a_password_is_needed_and_never_logged() {
    printf '[server]\npassword = " hunter2 ; é"\n' >server.ini
    start_server --config server.ini --events events.log
    expect_refusal 1 'password' play --password hunter2
    expect_status 0 play --password ' hunter2 ; é' --name $'Eve\nforged \xc0\x8a'
    stop_server
    expect_match 'joined: Eve forged \?\?, from' server.log
    expect_no_match hunter2 server.log
    expect_no_match hunter2 events.log
}

# new_host: starts a network namespace with no interfaces, and leaves its holder's id in $!.
new_host() {
    background unshare --net sleep 1000
    eventually is_apart $!
}

is_apart() {
    [[ $(readlink "/proc/$1/ns/net") != "$(readlink /proc/self/ns/net)" ]]
}

on() {
    nsenter --net --target "$@"
}

test_a_player_on_another_host_joins_the_address_in_the_log() {
    unshare --net true 2>/dev/null || skip 'this user may not make network namespaces'
    new_host && local here=$!
    new_host && local there=$!
    on "$here" ip link add lan type veth peer name lan netns "$there"
    on "$here" ip address add 192.168.77.1/24 dev lan
    on "$there" ip address add 192.168.77.2/24 dev lan
    on "$here" ip link set lan up
    on "$there" ip link set lan up
    eventually link_is_up "$here"

    background nsenter --net --target "$here" sightline-server --control server.sock \
        --map random:32 --mode deathmatch --bots 2 --tune round.warmup=0 2>server.log
    eventually grep -q 'friends can join at 192\.168\.77\.1:28715$' server.log
    background nsenter --net --target "$there" "${GAME[@]}" 192.168.77.1 --name Far 2>game.log
    eventually has_moved Far
    admin status >out
    expect_match '192\.168\.77\.2:[0-9]+ +Far$' out
}

link_is_up() {
    [[ $(on "$1" ip link show lan) == *'state UP'* ]]
}

has_moved() {
    admin dump | jq -e --arg name "$1" 'any(.entities[]; .name == $name and hypot(.vx; .vy) > 1)' \
        >/dev/null
}

run_tests "$@"
