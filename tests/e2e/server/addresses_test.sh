#!/usr/bin/env bash
# A server with two addresses, and players who share one, on a network of the test's own.
source tests/e2e/lib/server.sh

[[ -x $SIGHTLINE_BUILD/bin/sightline ]] || skip 'the game was not built'
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

on() {
    nsenter --net --target "$@"
}

is_apart() {
    [[ $(readlink "/proc/$1/ns/net") != "$(readlink /proc/self/ns/net)" ]]
}

link_is_up() {
    [[ $(on "$1" ip link show lan) == *'state UP'* ]]
}

# start_lan [OPTION]...: a server on the host `here`, which a cable joins to the host `there`.
start_lan() {
    unshare --net true 2>/dev/null || skip 'this user may not make network namespaces'
    background unshare --net sleep 1000 && here=$!
    background unshare --net sleep 1000 && there=$!
    eventually is_apart "$here"
    eventually is_apart "$there"
    on "$here" ip link add lan type veth peer name lan netns "$there"
    on "$here" ip address add 192.168.1.10/24 broadcast + dev lan
    on "$here" ip address add 192.168.1.11/24 broadcast + dev lan
    on "$there" ip address add 192.168.1.20/24 broadcast + dev lan
    on "$here" ip link set lo up
    on "$here" ip link set lan up
    on "$there" ip link set lan up
    eventually link_is_up "$here"
    eventually link_is_up "$there"
    background nsenter --net --target "$here" sightline-server --control server.sock \
        --map empty:32 --mode deathmatch "$@" 2>server.log
    server_id=$!
    eventually server_answers
}

play_from() {
    on "$1" sightline --size 640x360 --autopilot --frames 3 "$2"
}

test_every_address_in_the_log_can_be_joined() {
    start_lan
    eventually grep -q 'can join at 192\.168\.1\.11:28715$' server.log
    expect_match 'can join at 192\.168\.1\.10:28715$' server.log
    expect_status 0 play_from "$there" 192.168.1.10:28715
    expect_status 0 play_from "$there" 192.168.1.11:28715
}

test_discovery_answers_from_the_address_that_was_asked() {
    start_lan
    expect_status 0 on "$there" sightline --list --json --discover 192.168.1.11
    expect_match '"192\.168\.1\.11"' out
    expect_status 0 on "$there" sightline --list --json
    expect_match '"192\.168\.1\.10"' out
}

test_the_refusal_of_a_crowded_address_names_the_flag() {
    start_lan --max-per-address 2
    background nsenter --net --target "$there" sightline-soak --connect 192.168.1.10:28715 \
        --bots 2 --duration 1m &>soak.log
    eventually status_is '.players | length == 2'
    expect_refusal 1 'too many clients.*--max-per-address' play_from "$there" 192.168.1.10
    expect_status 0 play_from "$here" 192.168.1.10
}

test_by_default_eight_may_share_an_address_and_any_number_the_hosts_own() {
    start_lan
    background nsenter --net --target "$there" sightline-soak --connect 192.168.1.10:28715 \
        --bots 8 --duration 1m &>soak.log
    background nsenter --net --target "$here" sightline-soak --connect 192.168.1.10:28715 \
        --bots 9 --duration 1m &>own.log
    eventually status_is '.players | length == 17'
    expect_refusal 1 'too many clients.*--max-per-address' play_from "$there" 192.168.1.10
}

run_tests "$@"
