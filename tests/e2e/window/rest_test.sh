#!/usr/bin/env bash
# Menus at rest, and a window that nobody can see.
source tests/e2e/lib/window.sh

# As a user has it: SDL chooses how to present.
unset SDL_RENDER_DRIVER SDL_FRAMEBUFFER_ACCELERATION

picture() {
    picture_of Fox -format '%#' info:
}

shows() {
    [[ $(picture) == "$1" ]]
}

# Leaves the picture in `still`.
stands_still() {
    still=$(picture)
    sleep 1
    shows "$still"
}

is_lit() {
    [[ $(picture_of Fox -format '%[fx:mean > 0.02]' info:) == 1 ]]
}

# With no window manager, unmapping is what minimising comes to.
window() {
    on Fox xdotool search --name Sightline "window$1" "${@:2}"
}

test_a_resting_browser_shows_a_new_server_and_is_drawn_again_once_uncovered() {
    start_window Fox --browse --discover 127.0.0.1
    await_screen Fox browser
    eventually is_lit
    eventually stands_still
    start_server --port 28715 --name Latecomer --map empty:16
    eventually eval "! shows $still"
    await_screen Fox browser Latecomer

    stop_server
    await_screen Fox browser Address
    eventually stands_still
    window unmap
    eventually eval '! is_lit'
    window map
    eventually is_lit
}

test_a_minimised_window_keeps_its_seat() {
    start_server --map empty:16 --mode range
    start_window Fox "127.0.0.1:$server_port"
    await_screen Fox play
    window unmap
    eventually eval '! is_lit'
    eventually grep -aEq 'snapshots=([6-9][0-9]{2}|[0-9]{4,}) ' Fox.log
    expect_no_match 'left: ' server.log
    window map
    eventually is_lit
}

run_tests "$@"
