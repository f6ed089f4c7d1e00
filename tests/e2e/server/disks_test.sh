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

mount_bans() {
    touch outside.txt bans.txt
    mount_until_the_end bans.txt --bind outside.txt
}

test_a_ban_file_that_is_a_mount_point_is_saved_in_its_own_encoding() {
    mount_bans
    local encoding
    for encoding in UTF-8 UTF-16LE UTF-16BE; do
        printf '\xef\xbb\xbf# 上\r\n 127.0.0.7 Zoë\r\n127.0.0.6' | iconv -f UTF-8 -t $encoding >outside.txt
        start_server --map empty:16 --bans bans.txt
        admin ban 127.0.0.8
        admin ban 127.0.0.9
        admin unban Zoë
        admin unban 127.0.0.8
        expect_equal "$(admin bans | xargs)" '127.0.0.6 127.0.0.9'
        stop_server
        printf '\xef\xbb\xbf# 上\r\n ######### Zoë\r\n127.0.0.6\n#########\n127.0.0.9\n' |
            iconv -f UTF-8 -t $encoding | cmp - outside.txt
        expect_equal "$(echo bans.txt*)" bans.txt
    done
}

# A limit on file size stops a write at that very byte, as a crash might.
test_an_unban_that_is_cut_short_at_any_byte_tears_no_mounted_file() {
    mount_bans
    local cut
    for cut in 0 1 4 8 12 20 30; do
        printf '%s\n' '10.0.0.1 Eve' '192.168.100.200 Zoë' '10.0.0.3 Bob' >outside.txt
        prlimit --fsize=$cut sightline-server --bind 127.0.0.1 --port 0 --map empty:16 \
            --bans bans.txt --quit-on-eof < <(echo unban Eve) &>/dev/null
        run_console --bans bans.txt <<<bans
        expect_equal "$(grep -vx '10.0.0.1 Eve' out | xargs)" '192.168.100.200 Zoë 10.0.0.3 Bob'
    done
    expect_no_match Eve out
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
    # Each `say` is a command and a line of chat. The rest are the start, `exec`, `quit`, the stop.
    local kept all=$((2 * 401 + 4))
    kept=$(jq -s length disk/events)
    expect_match "Events lost: $((all - kept)) could not be written to disk/events: no space" \
        server.log
}

test_an_event_is_not_glued_to_a_line_that_a_crash_tore() {
    printf '{"time":' >events
    run_console --events events <<<'say hello'
    sed -i 1d events
    expect_equal "$(jq -r '.text // .event' events | xargs)" 'start admin hello stop'
}

run_tests "$@"
