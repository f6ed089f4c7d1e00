#!/usr/bin/env bash
# Discovery on real interfaces.
source tests/e2e/lib/window.sh

# lists FILTER [OPTION]...: whether the filter gives true for the array of listed servers.
lists() {
    sightline --list --json "${@:2}" | jq -es "$1" >/dev/null
}

has_own_network() {
    [[ $(readlink "/proc/$1/ns/net") != "$(readlink /proc/$$/ns/net)" ]]
}

test_each_server_is_listed_once_across_a_vpn_a_wide_lan_and_loopback() {
    expect_status 0 sightline --list
    expect_match 'on no local network' err

    add_network vpn 10.8.0.6/24
    ip route add default dev vpn
    add_network lan 192.168.4.20/23
    background unshare --net sightline-server --name Upstairs --map empty:16 --bots 2 2>far.log
    local far=$!
    eventually has_own_network "$far"
    ip link set lan-far netns "$far"
    nsenter --target "$far" --net ip address add 192.168.5.7/23 dev lan-far
    nsenter --target "$far" --net ip link set lan-far up

    background sightline-server --name First --map empty:16 2>first.log
    eventually grep -q ':28715' first.log
    background env SDL_VIDEODRIVER=dummy sightline --size 320x320 --host -- --name Second 2>own.log
    eventually grep -q 'sightline: joined Second at 127.0.0.1:28716' own.log

    eventually lists 'map([.name, .port]) | sort ==
        [["First", 28715], ["Second", 28716], ["Upstairs", 28715]]'
    eventually lists 'length == 1 and (.[0] | .address == "192.168.5.7" and .players == 2 and
        .mode == "deathmatch" and (.map | startswith("empty")) and .ping_ms >= 0)' \
        --discover 192.168.5.7
}

run_tests "$@"
