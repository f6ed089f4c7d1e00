#!/usr/bin/env bash
# The console's language, and the ways that its input may be connected.
source tests/e2e/lib/server.sh

test_a_bad_command_says_so_and_changes_nothing() {
    local bad=(frobnicate 'step -1' 'step 1.5' 'step 1 2' 'set gravity nan' 'set wind 1' 'set wind 1 x'
        'set speed 3' 'spawn dragon 5 5' 'spawn guard 5' 'spawn guard 900 5' 'spawn guard 1e300 5'
        'spawn guard 5 5 fov' 'spawn guard 5 5 fov=720' 'spawn ball 5 5 hue=3' 'spawn ball 5 5 name="a'
        'spawn troll 5 5 target=nobody' 'tune guard.fob=3' 'tune guard.fov=' 'status xml' 'dump all'
        'map no-such-map' 'map empty:3' 'mode chess' 'mode heist' 'bots -1' 'kick nobody' 'ban nobody'
        'unban 127.0.0.9' say 'exec missing.txt' "say $(printf 'x%.0s' {1..40000})")
    { printf '%s\n' dump "${bad[@]}" && printf 'step\0 1\ndump\n'; } | run_console
    expect_equal "$(grep -c '^error: ' out) of $(wc -l <out)" \
        "$((${#bad[@]} + 1)) of $((${#bad[@]} + 3))"
    expect_equal "$(head -n 1 out)" "$(tail -n 1 out)"
}

test_a_misspelling_gets_a_suggestion() {
    run_console <<<$'staus\ntune guard.rnage=3'
    expect_match 'did you mean .status' out
    expect_match 'guard\.range' out
}

test_lines_are_read_as_people_write_them() {
    printf '\xef\xbb\xbf# note\r\n\r\n  SPAWN  Marker\t5\xc2\xa05 name="two words" \r\n' >script
    printf 'Step\xc2\xa02\r\ndump' >>script
    run_console <script
    expect_equal "$(wc -l <out)" 1
    expect_json '.tick == 2 and .entities[0].name == "two words"' out
}

test_quit_stops_at_once_after_every_reply() {
    { printf 'dump\n%.0s' {1..3000} && printf 'quit\ndump\n'; } >script
    sightline-server --bind 127.0.0.1 --port 0 --map empty:16 <script 2>err | (sleep 0.7 && cat >out)
    expect_equal "$(wc -l <out)" 3000
}

test_tuning_comes_from_flags_and_commands() {
    expect_status 0 sightline-server --print-tuning --tune guard.fov=100
    expect_match '^guard\.fov=100 +deg ' out
    run_console --tune guard.fov=100 <<<$'tune guard.range = 7\ntune guard.health 9\ntune guard'
    expect_equal "$(grep -cE '^guard\.(fov=100|range=7|health=9) ' out)" 3
}

test_maps_modes_and_bots_change_and_the_tick_goes_on() {
    run_console <<<$'step 5\nmap random:32 teams\nbots 3\nstep 5\nmode deathmatch\nrestart\nstatus json'
    expect_json '.tick == 10 and .map == "random:32" and .mode == "deathmatch" and
        (.players | length == 3 and all(.bot and .ping_ms == 0 and .score == 0))' out
}

test_exec_runs_in_order_and_names_a_bad_line() {
    printf 'step 2\r\nexec inner script.txt\r\nstep 4\r\n' >outer.txt
    printf 'step 1\nnonsense\n' >'inner script.txt'
    run_console <<<$'exec outer.txt\ndump'
    expect_match '^error: inner script.txt:2: unknown command' out
    sed -i 1d out
    expect_json '.tick == 7' out
}

test_a_script_that_runs_itself_is_stopped() {
    printf 'exec loop.txt\n%.0s' {1..100} >loop.txt
    run_console <<<'exec loop.txt'
    expect_equal "$(wc -l <out)" 1
    expect_match '^error: .*nested' out
}

test_ended_or_closed_input_does_not_stop_the_server() {
    start_server --bots 2 </dev/null
    eventually status_is '.tick > 10'
    stop_server
    start_server --bots 2 < <(echo 'say hello')
    eventually status_is '.tick > 10'
    expect_match 'hello' server.log
    stop_server
    sightline-server --bind 127.0.0.1 --port 0 --control server.sock --bots 2 <&- >&- 2>&- &
    server_id=$! && started+=("$server_id")
    eventually status_is '.tick > 10' 2>/dev/null
    stop_server
}

test_with_quit_on_eof_it_ends_with_its_parent() {
    mkfifo commands
    background sleep 1000 1<>commands
    local parent=$!
    start_server --quit-on-eof <commands
    kill -KILL "$parent"
    wait "$server_id"
}

test_a_signal_ends_an_endless_step() {
    start_server --paused <<<'step 2000000000'
    eventually status_is '.tick > 100'
    stop_server
}

run_tests "$@"
