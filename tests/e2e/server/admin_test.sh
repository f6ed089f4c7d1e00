#!/usr/bin/env bash
# The admin socket, and what it does to real clients, which are the soak's bots.
source tests/e2e/lib/server.sh

join() {
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --duration 1m \
        >soak.out 2>soak.log
    client_id=$!
}

join_and_play() {
    join
    eventually status_is '.players | any(.bot | not)'
    client_name=$(admin status json | jq -r '.players[] | select(.bot | not) | .name')
}

test_the_socket_is_private_and_goes_with_the_server() {
    umask 0
    start_server
    expect_equal "$(stat -c %a server.sock)" 600
    expect_status 1 admin frobnicate
    expect_match '^error: ' out
    expect_status 0 admin $'say one\nquit'
    eventually grep -q 'one quit' server.log
    expect_status 0 sightline-server --send server.sock help
    expect_equal "$(grep -cE '^(status|kick|ban|unban|say|map|mode|bots|restart|exec) ' out)" 10
    admin quit
    wait "$server_id"
    [[ ! -e server.sock ]]
}

test_only_a_dead_server_s_socket_is_replaced() {
    start_server
    expect_refusal 1 'another server' sightline-server --bind 127.0.0.1 --port 0 --control server.sock
    server_answers
    kill -KILL "$server_id" && ! wait "$server_id"
    start_server
    echo precious >notes
    expect_refusal 1 'not a socket' sightline-server --bind 127.0.0.1 --port 0 --control notes
    expect_equal "$(<notes)" precious
    expect_refusal 1 'limited to' sightline-server --bind 127.0.0.1 --port 0 \
        --control "$(printf 'x%.0s' {1..200})"
}

test_more_callers_than_places_are_all_answered() {
    start_server --paused --map empty:16
    kill -STOP "$server_id"
    local callers=()
    for _ in {1..24}; do
        background admin step 1000
        callers+=($!)
    done
    kill -CONT "$server_id"
    wait "${callers[@]}"
    status_is '.tick == 24000'
}

test_a_sent_command_may_hold_dashes() {
    start_server --paused
    expect_status 0 sightline-server --send server.sock set wind -1 -2
}

test_a_kicked_player_is_gone() {
    start_server --events events
    join_and_play
    admin status >out
    expect_match "127\.0\.0\.1:[0-9]+ +$client_name" out
    admin kick "${client_name^^}"
    eventually grep -q '"event":"leave".*"reason":"kicked"' events
    sed -n 2p events >first # After the start.
    expect_json ".event == \"join\" and .name == \"$client_name\"" first
}

test_a_ban_survives_a_crash_until_it_is_lifted() {
    start_server
    join_and_play
    admin ban "$client_name"
    status_is '.players == []'
    kill -KILL "$server_id" "$client_id" && ! wait "$server_id"

    start_server
    expect_equal "$(admin bans)" "127.0.0.1 $client_name"
    join
    eventually grep -q 'refused: .*banned' server.log
    admin unban "$client_name"
    join_and_play
    expect_no_match '127' "$XDG_STATE_HOME/sightline/bans.txt"
}

test_a_ban_keeps_what_was_added_to_the_file_meanwhile() {
    start_server --bans bans.txt
    printf '\xef\xbb\xbf127.0.0.7\xc2\xa0 by hand\r\n\r\n# 127.0.0.6 may try again\r\n' >bans.txt
    printf '  127.0.0.5 Eve\n; until June\n127.0.0.4 %0200d' 0 >>bans.txt
    admin ban 127.0.0.8
    admin unban eve
    printf '127.0.0.7\xc2\xa0 by hand\n\n# 127.0.0.6 may try again\n' >expected
    printf '; until June\n127.0.0.4 %0200d\n127.0.0.8\n' 0 >>expected
    cmp bans.txt expected
    expect_equal "$(admin bans | cut -c 1-12 | xargs)" '127.0.0.7 by 127.0.0.4 00 127.0.0.8'
}

test_an_address_may_be_pasted_with_its_port() {
    start_server --bans ''
    admin ban 127.0.0.7:50123
    admin ban 127.0.0.8
    expect_equal "$(admin bans | xargs)" '127.0.0.7 127.0.0.8'
    admin unban 127.0.0.7:50124
    expect_equal "$(admin bans)" 127.0.0.8
}

test_a_player_named_like_an_address_is_not_let_off_with_it() {
    printf '%s\n' '127.0.0.7 127.0.0.8' 127.0.0.8 >bans.txt
    start_server --bans bans.txt
    admin unban 127.0.0.8
    expect_equal "$(admin bans)" '127.0.0.7 127.0.0.8'
}

test_control_codes_in_chat_make_one_clean_line() {
    run_console --events events <<<$'say a\xc0\x8ab\x1b[2Jc\rerror: d'
    expect_match 'announced: a\?\?b\[2Jc error: d$' err
    jq -c 'select(.event == "chat")' events >chat
    expect_json '.text == "a??b[2Jc error: d"' chat
}

run_tests "$@"
