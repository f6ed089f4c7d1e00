#!/usr/bin/env bash
# Bans and events on real mounts: a file that cannot be replaced, and a disk that fills.
if [[ -z ${IN_OWN_MOUNTS:-} ]] && unshare --map-root-user --mount true 2>/dev/null; then
    IN_OWN_MOUNTS=1 exec unshare --map-root-user --mount bash "$0" "$@"
fi
source tests/e2e/lib/server.sh
[[ -n ${IN_OWN_MOUNTS:-} ]] || skip 'cannot make a mount namespace'

# mount_until_the_end PLACE ARGUMENT...
mount_until_the_end() {
    mount "${@:2}" "$1"
    mounted=$PWD/$1
    trap 'status=$?; umount --lazy "$mounted"; (exit "$status") && :; clean_up' EXIT
}

make_disk() {
    mkdir disk
    mount_until_the_end disk -t tmpfs -o size=256k tmpfs
}

fill_disk() {
    ! cat /dev/zero >disk/filler 2>/dev/null || fail 'the disk has no end'
}

# More than the last block of a file can take, be it 4 KiB or 64.
say_much() {
    printf 'say %0150d\n' {1..400} >script
    admin exec script >/dev/null
}

test_a_ban_file_that_is_a_mount_point_is_saved() {
    printf '# mine\r\n127.0.0.7 Eve\r\n127.0.0.6' >outside.txt
    touch bans.txt
    mount_until_the_end bans.txt --bind outside.txt
    start_server --map empty:16 --bans bans.txt
    admin ban 127.0.0.8
    admin ban 127.0.0.9
    admin unban Eve
    printf '%s\n' '# mine' 127.0.0.6 127.0.0.8 127.0.0.9 | cmp - outside.txt
    expect_equal "$(echo bans.txt*)" bans.txt
}

test_a_ban_on_a_full_disk_tears_no_line_and_is_saved_once_there_is_room() {
    make_disk
    printf '#%065530d\n' 0 | tee before >disk/bans.txt
    start_server --map empty:16 --bots 1 --bans disk/bans.txt
    fill_disk
    expect_status 1 admin ban 127.0.0.8
    expect_equal "$(admin bans)" 127.0.0.8
    eventually cmp -s before disk/bans.txt
    rm disk/filler
    admin step 60
    eventually grep -qx '127\.0\.0\.8' disk/bans.txt
}

test_events_wait_whole_until_a_full_disk_is_freed() {
    make_disk
    start_server --map empty:16 --paused --events disk/events
    admin say 0
    eventually test -s disk/events
    fill_disk
    say_much
    eventually has_noticed
    rm disk/filler
    admin say 401
    stop_server
    jq -r 'select(.event == "chat") | .text | tonumber' disk/events | cmp - <(seq 0 401)
    expect_no_match 'Events lost:' server.log
}

has_noticed() {
    admin step >/dev/null
    grep -Eiq 'events.* lost' server.log
}

test_events_that_a_full_disk_loses_at_the_end_are_counted() {
    make_disk
    start_server --map empty:16 --paused --events disk/events
    admin say 0
    eventually test -s disk/events
    fill_disk
    say_much
    admin quit
    wait "$server_id"
    local kept
    kept=$(jq -s length disk/events)
    expect_match "Events lost: $((401 - kept)) could not be written to disk/events: no space" \
        server.log
}

test_an_event_is_not_glued_to_a_line_that_a_crash_tore() {
    printf '{"time":' >events
    run_console --events events <<<'say hello'
    sed -i 1d events
    expect_json '.text == "hello"' events
}

run_tests "$@"
