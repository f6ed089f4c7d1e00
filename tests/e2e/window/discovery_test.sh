#!/usr/bin/env bash
# Discovery and host names on real interfaces.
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

test_a_name_server_that_never_answers_does_not_freeze_the_window() {
    add_network quiet 192.168.9.20/24
    ip neighbour add 192.168.9.53 lladdr 02:00:00:00:00:53 dev quiet
    printf 'nameserver 192.168.9.53\noptions timeout:30 attempts:5\n' >resolv.conf
    echo 'hosts: dns' >nsswitch.conf
    mount --bind resolv.conf /etc/resolv.conf || skip "cannot choose a name server"
    mount --bind nsswitch.conf /etc/nsswitch.conf || skip "cannot choose a name server"

    start_window Fox attic.test
    local fox=$!
    await_screen Fox joining Cancel
    eventually eval 'ss -Hun | grep -q 192.168.9.53:53'
    press Fox Escape
    await_screen Fox main
    kill "$fox"
    eventually has_ended "$fox"
    wait "$fox"

    : >resolv.conf
    SDL_VIDEODRIVER=dummy expect_refusal 1 "cannot find a host named 'attic.test'" \
        sightline --size 320x320 attic.test
    umount /etc/resolv.conf /etc/nsswitch.conf
    ip link delete quiet
}

run_tests "$@"
