#!/usr/bin/env bash
# The client as scripts use it, with no display.
source tests/e2e/lib/window.sh

export SDL_VIDEODRIVER=dummy

play() {
    sightline --size 320x320 "$@"
}

test_a_wrong_command_line_is_status_2() {
    expect_refusal 2 "not a number up to 65535" sightline 127.0.0.1:99999
    expect_refusal 2 'did you mean --spectate' sightline --spectat
    expect_refusal 2 'only one of' sightline --host 127.0.0.1
    expect_refusal 2 'need --host' sightline -- --bots 2
    expect_refusal 2 '--size' sightline --size 99999999999x720
    expect_refusal 2 'unknown option .--bot' play --host -- --bot 2
}

test_each_failure_is_one_clear_line() {
    expect_refusal 1 'display' env -u SDL_VIDEODRIVER XDG_RUNTIME_DIR="$PWD" sightline
    expect_refusal 1 'display' env SDL_VIDEODRIVER= XDG_RUNTIME_DIR="$PWD" sightline
    expect_refusal 1 'missing.slrec' play --replay missing.slrec
    expect_refusal 1 'missing.tmx' play --host -- --map missing.tmx
    SDL_AUDIODRIVER=none expect_refusal 1 '127.0.0.1:9.*UDP' play 127.0.0.1:9
}

test_a_refusal_gives_its_reason() {
    start_server --map empty:16 --max-clients 1 --password sesame
    expect_refusal 1 'password' play "127.0.0.1:$server_port"
    expect_refusal 1 'password' play "127.0.0.1:$server_port" --password barley
    start_unseen Fox "127.0.0.1:$server_port" --password sesame
    expect_refusal 1 'full' play "127.0.0.1:$server_port" --password sesame
}

# start_unseen NAME [OPTION]...: leaves its id in $!, once it has joined.
start_unseen() {
    rm -f unseen.log
    background sightline --size 320x320 --name "$@" 2>unseen.log
    eventually grep -sq '^sightline: joined' unseen.log
}

test_a_crash_keeps_the_seat_but_a_second_window_gets_its_own() {
    start_server --map empty:16 --max-clients 2
    start_unseen Fox "127.0.0.1:$server_port"
    local first=$!
    start_unseen Fox "127.0.0.1:$server_port"
    status_is '.players | length == 2' || fail "the second window took the first one's seat"
    kill -KILL "$first"
    wait "$first" || true
    expect_status 0 play "127.0.0.1:$server_port" --name Fox --frames 2
}

test_a_hosted_match_is_played_recorded_and_replayed_with_no_sound_card() {
    SDL_AUDIODRIVER=none expect_status 0 play --host --autopilot --frames 40 --screenshot last.bmp \
        -- --map random:24 --bots 2 --record match.slrec --password sesame
    expect_equal "$(grep -c '^sightline: warning' err)" 1
    expect_equal "$(identify -format '%wx%h %[fx:standard_deviation > 0.02]' last.bmp)" '320x320 1'
    expect_status 0 play --replay match.slrec
    expect_no_match 'cut off|damaged' err
}

test_the_host_joins_wherever_its_server_got_the_password() {
    local match=(--host --frames 1 -- --map empty:16 --bind 127.0.0.1)
    printf '[server]\npassword = " open ; sésame "\n' >server.ini
    expect_status 0 play "${match[@]}" --config server.ini
    expect_no_match 'sésame' err
    SIGHTLINE_PASSWORD=barley expect_status 0 play "${match[@]}"
    expect_status 0 play --password barley "${match[@]}" --password=sesame
}

test_a_missing_font_is_reported_and_replaced() {
    expect_status 0 play --font missing.ttf --host --frames 1 -- --map empty:16 --bind 127.0.0.1
    expect_match 'warning: .*missing\.ttf' err
}

test_damaged_settings_are_kept_and_reported() {
    mkdir -p data/sightline
    echo '{"name": "Fo' >data/sightline/settings.json
    expect_status 0 play --host --spectate --frames 1 -- --map empty:16
    expect_match 'warning: .*settings.json:1: ' err
    expect_equal "$(<data/sightline/settings.json)" '{"name": "Fo'
}

# A checkout whose game is built already, and which says what it would build.
make_checkout() {
    mkdir -p .ci build/play
    cp "$PROJECT/run" .
    ln -s "$SIGHTLINE_BUILD/bin" build/play/bin
    echo 'need() { :; }; build() { echo "$*" >>built; }' >.ci/build.sh
}

test_the_run_script_reaches_each_program_with_one_build() {
    make_checkout
    expect_status 0 ./run server --check-map manor --json
    expect_json '.errors == []' out
    expect_status 0 ./run soak --virtual --bots 2 --duration 1s
    expect_refusal 1 'missing.slrec' ./run game --replay missing.slrec
    background ./run join --name Fox --size 320x320 --verbose 2>join.log
    eventually grep -sq 'screen browser' join.log
    expect_equal "$(cut -d ' ' -f 1 built | sort -u)" play
}

run_tests "$@"
