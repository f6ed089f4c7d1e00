#!/usr/bin/env bash
# The file of bans, as other servers, editors and crashes leave it.
source tests/e2e/lib/server.sh

join() {
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --duration 1m \
        >soak.out 2>soak.log
}

join_and_play() {
    join
    eventually status_is '.players | any(.bot | not)'
}

# write_bans NETWORK COUNT
write_bans() {
    local i
    for ((i = 0; i < $2; i++)); do
        echo "ban 10.$1.$((i / 256)).$((i % 256))"
    done
}

test_a_ban_on_one_server_is_refused_by_another() {
    server=first start_server --map empty:16
    server=second start_server --map empty:16
    server=first admin ban 127.0.0.1
    join
    eventually grep -Eq 'refused: |joined: ' second.log
    expect_match 'refused: .*banned' second.log
    expect_no_match 'joined: ' second.log
    server=first admin unban 127.0.0.1
    server=second join_and_play
}

test_a_ban_on_one_server_removes_the_player_from_another() {
    server=first start_server --map empty:16
    server=second start_server --map empty:16 --paused
    server=second join_and_play
    server=first admin ban 127.0.0.1
    eventually grep -q 'left: .*banned' second.log
}

test_bans_and_unbans_at_the_same_moment_are_all_saved() {
    write_bans 3 100 | cut -c 5- >bans.txt
    write_bans 1 200 >first
    write_bans 2 200 >second
    write_bans 3 100 | sed 's/^/un/' >third
    local name callers=()
    for name in first second third; do
        server=$name start_server --map empty:16 --bans bans.txt
    done
    for name in first second third; do
        server=$name background admin exec "$name" >/dev/null
        callers+=($!)
    done
    wait "${callers[@]}"
    cut -c 5- first second | sort >expected
    grep -v '^#' bans.txt | sort | cmp - expected
    server=third admin bans | sort | cmp - expected
}

test_a_ban_that_cannot_be_saved_holds_and_is_saved_later() {
    touch file
    start_server --map empty:16 --bans file/bans.txt
    join_and_play
    expect_status 1 admin ban 127.0.0.1
    expect_match '^error: cannot write file/bans\.txt.*127\.0\.0\.1 is banned here' out
    status_is '.players == []'
    expect_status 1 admin ban 127.0.0.9
    admin unban 127.0.0.9
    expect_match '^127\.0\.0\.1$' <(admin bans)
    rm file
    stop_server
    expect_equal "$(grep -v '^#' file/bans.txt)" 127.0.0.1
}

test_a_note_that_several_addresses_have_lifts_none() {
    printf '%s\n' '10.0.0.1 Player' '10.0.0.2 player' '10.0.0.3 Player' '10.0.0.4 Eve' \
        '10.0.0.4:99 Eve' '10.0.0.4 her twin' | tee before >bans.txt
    start_server --map empty:16 --bans bans.txt
    expect_status 1 admin unban Player
    expect_match '^error: .*3 bans.*: 10.0.0.1 10.0.0.2 10.0.0.3$' out
    cmp before bans.txt
    admin unban Eve
    admin unban 10.0.0.1
    admin unban 10.0.0.3
    admin unban Player
    expect_equal "$(admin bans)" 'nobody is banned'
}

test_a_note_is_ambiguous_between_a_saved_ban_and_an_unsaved_one() {
    touch bans.txt
    start_server --map empty:16 --bans bans.txt
    join_and_play
    local name
    name=$(admin status json | jq -r '.players[0].name')
    echo "10.0.0.1 $name" >>bans.txt
    admin bans >/dev/null
    echo 'a typing error' >>bans.txt
    expect_status 1 admin ban "$name"
    expect_status 1 admin unban "$name"
    expect_match ': 10.0.0.1 127.0.0.1$' out
    expect_equal "$(admin bans | wc -l)" 2
}

test_a_locked_file_delays_the_reply_and_not_the_ban() {
    touch bans.txt
    start_server --map empty:16 --bans bans.txt
    join_and_play
    exec 3<bans.txt && flock 3
    printf 'ban 127.0.0.1\nsay afterwards\n' >script
    background admin exec script >reply
    local caller=$!
    eventually status_is '.players == []'
    expect_no_match afterwards server.log
    flock --unlock 3
    wait "$caller"
    expect_equal "$(xargs <reply)" 'banned 127.0.0.1, and removed 1 said'
}

test_a_typing_error_in_the_file_lifts_no_ban_and_is_not_written_over() {
    echo '127.0.0.7 Eve' >bans.txt
    start_server --map empty:16 --bans bans.txt
    echo '127.0.0.x Typo' >>bans.txt
    eventually grep -q 'warning: .*bans\.txt:2: ' server.log
    expect_status 1 admin ban 127.0.0.8
    expect_equal "$(admin bans | xargs)" '127.0.0.7 Eve 127.0.0.8'
    sed -i 's/0\.x/0.6/' bans.txt
    expect_equal "$(admin bans | xargs)" '127.0.0.7 Eve 127.0.0.6 Typo 127.0.0.8'
    expect_equal "$(xargs <bans.txt)" '127.0.0.7 Eve 127.0.0.6 Typo 127.0.0.8'
}

test_the_drafts_of_a_killed_server_are_swept() {
    mkdir kept
    echo 127.0.0.7 >kept/bans.txt
    ln -s kept/bans.txt link
    touch kept/{bans.txt.1a2b3c4d5e.tmp,bans.txt.old.tmp,bans.txt.1.tmp,other.txt.1a2b3c4d5e.tmp}
    start_server --map empty:16 --bans link
    expect_equal "$(echo kept/*)" \
        'kept/bans.txt kept/bans.txt.1.tmp kept/bans.txt.old.tmp kept/other.txt.1a2b3c4d5e.tmp'
}

test_a_server_killed_among_bans_has_saved_each_that_it_confirmed() {
    write_bans 1 9000 | sed 'p; s/.*/ban 10.2.0.0\nunban 10.2.0.0/' >script
    start_server --map empty:16 --bans bans.txt
    background admin exec script >reply 2>&1
    eventually grep -q 'banned 10\.1\.0\.20' server.log
    kill -KILL "$server_id" && ! wait "$server_id"
    start_server --map empty:16 --bans bans.txt
    expect_equal "$(admin bans | sed -n 1,20p)" "$(write_bans 1 20 | cut -c 5-)"
    expect_equal "$(echo bans.txt*)" bans.txt
}

test_new_files_are_for_their_owner_alone() {
    umask 0
    start_server --map empty:16 --bans bans.txt --events events
    admin ban 127.0.0.7
    expect_equal "$(stat -c %a bans.txt events | xargs)" '600 600'
    chmod 640 bans.txt
    admin unban 127.0.0.7
    expect_equal "$(stat -c %a bans.txt)" 640
}

test_the_ban_past_the_limit_is_refused() {
    write_bans 1 9999 | cut -c 5- >bans.txt
    start_server --map empty:16 --bans bans.txt
    admin ban 127.0.0.7
    expect_status 1 admin ban 127.0.0.8
    expect_match 'limit is 10000 bans' out
    admin bans | cmp - bans.txt
}

run_tests "$@"
