#!/usr/bin/env bash
# --check-config and a real start agree, and the same config starts again and again.
source tests/e2e/lib/server.sh

# write_config LINE...
write_config() {
    printf '%s\n' '[server]' 'bind = 127.0.0.1' 'port = 0' 'quit-on-eof = yes' "$@" >site/a.ini
}

list_site() {
    find site -printf '%p %y %s %T@\n' | sort
}

# expect_both_refuse PATTERN LINE...
expect_both_refuse() {
    write_config "${@:2}"
    local before
    before=$(list_site)
    expect_refusal 1 "$1" sightline-server --check-config site/a.ini
    expect_equal "$(list_site)" "$before"
    mv err checked
    expect_refusal 1 "$1" sightline-server --config site/a.ini
    expect_equal "$(<err)" "$(<checked)"
}

test_the_check_refuses_a_first_map_as_a_start_does() {
    mkdir site
    echo '<map' >site/broken.tmx
    expect_both_refuse 'named manr' 'rotation = manr' 'rotation = manor'
    expect_both_refuse 'broken\.tmx' 'map = broken.tmx'
    expect_both_refuse 'treasure' 'map = empty:16' 'mode = heist'
    expect_both_refuse 'random:16' 'map = random:16' 'enemies = 4000' 'seed = 1'
}

test_the_check_refuses_a_file_as_a_start_does() {
    mkdir site
    echo Mallory >site/note
    ln -s gone/events site/link
    local place
    for place in site/gone/x site/note/x /proc/x site "site/$(printf 'x%.0s' {1..300})"; do
        expect_both_refuse 'cannot write' "events = $place"
        expect_both_refuse 'cannot record' "record = $place"
        expect_both_refuse 'admin socket' "control = $place"
    done
    expect_both_refuse 'cannot write site/link' 'events = site/link'
    expect_both_refuse 'not a socket' 'control = site/note'
    expect_both_refuse 'site/note:1: ' 'bans = site/note'
    mkfifo site/pipe
    expect_both_refuse 'pipe' 'record = site/pipe'
}

test_the_check_refuses_an_address_as_a_start_does() {
    mkdir site
    printf '[server]\nquit-on-eof = yes\nbind = 192.0.2.1\n' >site/other.ini
    expect_both_refuse '192\.0\.2\.1' 'config = other.ini'
    expect_both_refuse 'HTTP on 192\.0\.2\.1' 'http = 192.0.2.1:9715'
}

test_the_check_creates_and_changes_nothing() {
    mkdir site
    printf '{"torn' >site/old.jsonl
    echo 192.0.2.7 | tee site/old.txt >site/old.txt.1a2b3c4d5e.tmp
    local age before
    for age in new old; do
        write_config "events = site/$age.jsonl" 'record = site/a.slrec' 'control = site/a.sock' \
            "bans = site/$age.txt" 'http = 127.0.0.1:0'
        before=$(list_site)
        expect_status 0 sightline-server --check-config site/a.ini
        expect_equal "$(list_site)" "$before"
    done
}

test_the_config_of_a_running_server_passes() {
    start_server --http 127.0.0.1:0 --record a.slrec --events events
    printf '%s\n' '[server]' 'bind = 127.0.0.1' "port = $server_port" 'control = server.sock' \
        "http = 127.0.0.1:$(admin status json | jq .http_port)" 'record = a.slrec' \
        'events = events' >a.ini
    expect_status 0 sightline-server --check-config a.ini
    server_answers
}

test_a_later_generated_map_is_made_by_the_check_and_not_by_a_start() {
    mkdir site
    write_config 'rotation = empty:16' 'rotation = random:16' 'enemies = 4000'
    expect_status 0 sightline-server --check-config site/a.ini
    expect_match 'warning: .*random:16' err
    expect_status 0 sightline-server --config site/a.ini
    expect_no_match 'random:16' err
}

expect_ticks() {
    expect_status 0 sightline-server --check-recording "$1" --json
    expect_json ".ticks == $2 and .truncated == false" out
}

test_each_start_records_under_the_next_free_name() {
    printf '[server]\nrecord = night.slrec\n' >a.ini
    ln -s nowhere night-3.slrec
    run_console --config a.ini <<<'step 10'
    run_console --config a.ini <<<'step 20'
    expect_match 'recording to night-2\.slrec' err
    run_console --config a.ini <<<'step 30'
    expect_ticks night.slrec 10
    expect_ticks night-2.slrec 20
    expect_ticks night-4.slrec 30
    [[ ! -e nowhere ]]
}

test_a_recording_s_name_takes_the_date() {
    mkdir 100%d
    local before
    before=$(date +%Y%m%d)
    run_console --record '100%d/night-%Y%m%d-%%.slrec' <<<'step'
    [[ -f 100%d/night-$before-%.slrec || -f 100%d/night-$(date +%Y%m%d)-%.slrec ]]
}

test_only_its_owner_can_read_a_recording() {
    umask 0
    run_console --record a.slrec <<<'step'
    expect_equal "$(stat -c %a a.slrec)" 600
}

test_the_log_has_times_unless_it_goes_to_the_journal() {
    JOURNAL_STREAM=8:12345 run_console
    expect_match '^[-0-9]{10} [:0-9]{8} hosting' err
    JOURNAL_STREAM=$(stat -c %d:%i err) run_console
    expect_match '^sightline-server: hosting' err
}

run_tests "$@"
