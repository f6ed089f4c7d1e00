#!/usr/bin/env bash
# An evening with no terminal: real windows, worked only by keys and the mouse.
source tests/e2e/lib/window.sh

nothing_is_left() {
    ! pgrep --ns $$ --nslist net '^sightline' >/dev/null
}

test_one_hosts_from_the_menu_and_another_finds_the_match_and_chats() {
    add_network lan 192.168.4.20/23
    start_window Fox
    local fox=$!
    start_window Owl
    local owl=$!

    await_screen Fox main
    press Fox Down Return
    await_screen Fox host Start
    press Fox Up Return Up
    await_screen Fox host Password
    type_text Fox 'open sesame'
    press Fox Return
    await_screen Fox play
    pgrep --ns $$ --nslist net --list-full '^sightline-ser' >processes
    expect_no_match sesame processes

    await_screen Owl main
    click Owl 200 222
    await_screen Owl browser "Fox's match: 192.168.4.20:28715"
    press Owl Return
    await_screen Owl password
    type_text Owl 'open sesame'
    press Owl Return
    await_screen Owl play
    expect_match 'joined .* at 192.168.4.20:28715' Owl.log

    press Owl Return
    await_screen Owl chat
    type_text Owl 'is this thing on?'
    press Owl Return
    eventually has_logged Fox 'chat <Owl> is this thing on?'

    press Fox Escape Up Return
    await_screen Fox leave 'Keep playing'
    press Fox Down Return
    wait "$fox"
    await_screen Owl message
    press Owl Return Escape Return
    wait "$owl"
    nothing_is_left || fail "a process is still running"

    start_window Fox
    fox=$!
    await_screen Fox main
    press Fox Up Up Up Return Return
    await_screen Fox replay
    close_window "$fox"
    expect_no_match 'cut off|damaged' Fox.log
}

test_the_host_pauses_changes_the_map_and_kicks() {
    start_window Fox --host -- --map empty:16 --mode deathmatch --control server.sock
    local fox=$!
    await_screen Fox play
    start_window Owl 127.0.0.1
    local owl=$!
    await_screen Owl play

    press Fox Escape Down Return
    eventually status_is .paused
    press Fox Return
    eventually status_is '.paused | not'
    press Fox Down Return Right Down Right Down Return
    eventually status_is '.mode == "teams" and .map == "manor" and (.players | length) == 2'

    eventually kick_the_guest
    await_screen Owl message
    expect_match 'sightline: .*(kicked|removed)' Owl.log
    close_window "$owl"

    kill -KILL "$fox"
    wait "$fox" || true
    eventually nothing_is_left
}

test_a_spectator_is_a_guest_to_ask_about_and_to_kick() {
    start_window Fox --host -- --map empty:16 --control server.sock
    local fox=$!
    await_screen Fox play
    start_window Owl 127.0.0.1 --spectate
    await_screen Owl play

        press Fox Escape
    choose Fox pause Kick
    eventually eval 'press Fox Down; is_at Fox kick "Owl: Watching"'
        press Fox Escape
    choose Fox pause Leave
    choose Fox leave 'Keep playing'
    choose Fox pause Kick
    press Fox Down

    await_screen Fox kick Owl
    press Fox Return
    await_screen Owl message
    close_window "$fox"
}

test_a_change_of_mode_keeps_a_map_that_the_menu_does_not_offer() {
    start_window Fox --host -- --map empty:16 --mode deathmatch --control server.sock
    local fox=$!
    await_screen Fox play
    eventually shows_a_match
    press Fox Escape Down Down Return Right Up Return
    eventually status_is '.mode == "teams" and .map == "empty:16"'
    close_window "$fox"
}

test_the_menu_pauses_a_host_who_is_alone() {
    start_window Fox --host -- --map empty:16 --bots 3 --control server.sock
    local fox=$!
    await_screen Fox play
    press Fox Escape
    eventually status_is .paused
    press Fox Escape
    eventually status_is '.paused | not'

    press Fox Escape
    choose Fox pause 'How to play'

    await_screen Fox help
    eventually status_is .paused
    start_window Owl 127.0.0.1
    local owl=$!
    await_screen Owl play
    eventually status_is '.paused | not'
    close_window "$owl"
    eventually status_is .paused
    close_window "$fox"
}

test_the_menus_offer_the_files_in_the_maps_folder() {
    start_display Fox
    mkdir -p Fox/sightline/maps
    cp "$PROJECT/tests/release/0.1/yard.tmx" 'Fox/sightline/maps/back yard.TMX'
    echo '<map' >Fox/sightline/maps/torn.tmx
    touch Fox/sightline/maps/tiles.png
    echo '{"host_mode": "deathmatch"}' >Fox/sightline/settings.json
    start_window Fox
    local fox=$!
    await_screen Fox main
    press Fox Down Return Down Down
    await_screen Fox host Map
    press Fox Left Up Up Return
    await_screen Fox message
    press Fox Return Down Down Left Up Up Return
    await_screen Fox play
    expect_json '.host_map == "back yard.TMX"' Fox/sightline/settings.json
    expect_match 'back yard.TMX' Fox.log

    cp "$PROJECT/tests/release/0.1/yard.tmx" 'Fox/sightline/maps/a new yard.tmx'
    eventually shows_a_match
    press Fox Escape Down Down Return Down Left Left Left Down Return
    eventually has_logged Fox 'a new yard.tmx'
    close_window "$fox"
}

# Whether the green of the health bar is there.
shows_a_match() {
    [[ $(picture_of Fox -format '%[fx:p{540,315}.g > 0.8 && p{540,315}.r < 0.5]' info:) == 1 ]]
}

# The host hears of a guest a moment after they join.
kick_the_guest() {
    await_screen Fox play
        press Fox Escape
    choose Fox pause Kick
    await_screen Fox kick

    press Fox Down Return
    await_screen Fox pause
    press Fox Escape
    status_is '[.players[].name] == ["Fox"]'
}

run_tests "$@"
