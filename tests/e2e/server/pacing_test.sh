#!/usr/bin/env bash
# A console that is flooded, or loses its terminal for a while.
source tests/e2e/lib/server.sh

# write_lines SOURCE: a third of more than a client may leave unread.
write_lines() {
    printf "say $1 %0190d\n" {1..1000} >"$1"
}

has_announced() {
    (($(grep -c 'announced: ' server.log) == $1))
}

test_a_flood_of_chat_drops_nobody_and_keeps_its_order() {
    mkfifo commands && exec 3<>commands
    start_server --map empty:16 --mode range --events events <commands
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 2 --duration 1m \
        >soak.out 2>soak.log
    eventually status_is '.players | length == 2'
    # A client that stalls acknowledges nothing, however fast this machine is.
    local clients=$! source
    write_lines a
    write_lines b
    write_lines c
    kill -STOP "$clients"
    background cat a >&3
    background admin exec b >/dev/null
    background admin exec c >/dev/null
    sleep 1
    kill -CONT "$clients"
    eventually has_announced 3000
    admin say end
    eventually grep -q '"end"' events
    expect_no_match 'left: ' server.log
    for source in a b c; do
        jq -r 'select(.event == "chat") | "say " + .text' events | grep "^say $source " |
            cmp - "$source"
    done
}

test_a_dump_larger_than_a_piece_of_a_reply_comes_whole_and_in_turn() {
    { printf 'spawn marker 5 5\n%.0s' {1..4000} && printf 'dump\nstep\ndump\nquit\n'; } >script
    run_console --bots 0 <script
    expect_equal "$(jq -c '[.tick, (.entities | length)]' out | xargs)" '[0,4000] [1,4000]'
}

type_line() {
    printf '%s\n' "$1" >&3
}

# shellcheck disable=SC2053 # The argument is a pattern.
is_in_state() {
    [[ $(ps -o stat= -p "$server_id") == $1 ]]
}

test_the_console_answers_again_after_a_spell_in_the_background() {
    mkfifo keys && exec 3<>keys
    background script --quiet --flush --command 'bash --norc -i' /dev/null <keys >terminal.log
    type_line "sh -c 'echo \$\$ >id; exec sightline-server --bind 127.0.0.1 --port 0 \
        --map empty:16 --quit-on-eof 2>server.log'"
    eventually grep -qs 'can join' server.log
    server_id=$(<id) && started+=("$server_id")
    type_line 'say before'
    eventually grep -q 'announced: before' server.log

    printf '\032' >&3
    eventually is_in_state 'T*'
    type_line 'bg; touch resumed; sleep 1'
    eventually test -e resumed
    type_line 'fg' # It waits unread while the shell sleeps, so the server tries to read it.
    eventually is_in_foreground_or_gone
    ! has_ended "$server_id" || fail 'the server took the background for the end of its input'
    type_line 'say after'
    eventually grep -q 'announced: after' server.log
    type_line quit
    eventually has_ended "$server_id"
    type_line exit
}

is_in_foreground_or_gone() {
    has_ended "$server_id" || is_in_state '*+*'
}

run_tests "$@"
