#!/usr/bin/env bash
# What goes wrong at the start gets one clear line, and the right exit status.
source tests/e2e/lib/server.sh

host() {
    sightline-server --bind 127.0.0.1 --port 0 --quit-on-eof "$@"
}

test_a_wrong_command_line_is_status_2() {
    expect_refusal 2 'did you mean --max-clients' host --max-client 4
    expect_refusal 2 '--port: .*65535' host --port 70000
    expect_refusal 2 '--max-clients: .*1024' host --max-clients 1025
    expect_refusal 2 'heist deathmatch' host --mode chess
    expect_refusal 2 '16 to 1024' host --map random:3
    expect_refusal 2 'name is empty' host --map ''
    expect_refusal 2 'guard\.fov' host --tune guard.fob=1
    expect_refusal 2 'easy, normal or hard' host --skill expert
    expect_refusal 2 'no brain' host --brain none
    expect_refusal 2 'IPv4' host --bind 300.1.1.1
    expect_refusal 2 'ADDR:PORT' host --http 9715
    expect_refusal 2 'limit is 63' host --name "$(printf 'x%.0s' {1..64})"
    expect_refusal 2 'unexpected argument' host manor
    expect_refusal 2 'needs a command' host --send admin.sock
    expect_refusal 2 'not both' host --map manor --rotation manor
}

test_a_bad_file_is_status_1() {
    echo '<map' >broken.tmx
    expect_refusal 1 'missing\.tmx' host --map missing.tmx
    expect_refusal 1 'broken\.tmx' host --map broken.tmx
    expect_refusal 1 'broken\.tmx' host --check-map broken.tmx
    expect_refusal 1 'treasure' host --map empty:16 --mode heist
    expect_refusal 1 'missing\.ini' host --config missing.ini
    expect_refusal 1 'broken\.tmx' host --check-recording broken.tmx
    expect_refusal 1 'broken\.tmx:1: ' host --bans broken.tmx
    expect_refusal 1 'nowhere/events' host --events nowhere/events
    expect_refusal 1 'no server answers at admin\.sock' host --send admin.sock status
}

test_a_later_map_that_cannot_be_played_is_warned_of_at_the_start() {
    expect_status 0 host --rotation empty:16 --rotation manr --rotation 'empty:20 heist'
    expect_match 'warning: no map or file is named manr' err
    expect_match 'warning: map empty:20 cannot be played in heist' err
}

test_enemies_with_no_random_map_are_warned_of() {
    expect_status 0 host --map manor --enemies 5
    expect_match 'warning: --enemies' err
    expect_status 0 host --rotation manor --rotation random:32 --enemies 5
    expect_no_match 'warning: --enemies' err
}

test_a_busy_port_is_status_1() {
    start_server --http 127.0.0.1:0
    expect_refusal 1 "$server_port" host --port "$server_port"
    expect_refusal 1 'HTTP.*in use' host --http "127.0.0.1:$(admin status json | jq .http_port)"
}

test_a_failed_start_leaves_no_file_behind() {
    expect_refusal 1 'missing\.tmx' host --map missing.tmx --record match.slrec --control admin.sock
    [[ ! -e match.slrec && ! -e admin.sock ]]
}

test_a_second_server_takes_the_next_default_port() {
    # A loopback address of this test's own, so that no other server holds its ports.
    local address=127.$((RANDOM % 200 + 2)).$((RANDOM % 256)).1 first
    background sightline-server --bind "$address" --control server.sock 2>server.log
    server_id=$!
    eventually server_answers
    first=$(admin status json | jq .port)
    expect_status 0 sightline-server --bind "$address" --quit-on-eof <<<'status json'
    expect_json "$first >= 28715 and .port > $first and .port <= 28722" out
    expect_match "join at $address:$(jq .port out)" err
    expect_no_match 'warning' err
}

test_a_port_that_browsers_do_not_search_is_warned_of() {
    run_console --port 0
    expect_match 'warning: .*type the address' err
}

test_help_and_version_go_to_standard_output() {
    local program
    for program in "$SIGHTLINE_BUILD"/bin/sightline*; do
        expect_status 0 "$program" --help
        expect_match "^Usage: ${program##*/} " out
        expect_status 0 "$program" --version
        expect_match "^${program##*/} [0-9]+\.[0-9]+" out
        expect_refusal 2 'unknown option' "$program" --frobnicate
    done
}

run_tests "$@"
