#!/usr/bin/env bash
# The window with no graphics card, for client.sh. Its argument is one of the functions below.
window_size=1280x720
source tests/e2e/lib/window.sh

# As a user has it: SDL chooses how to present.
unset SDL_RENDER_DRIVER SDL_FRAMEBUFFER_ACCELERATION

readonly SETTLE_S=4 WATCH_S=4

watch_window() {
    local before
    sleep "$SETTLE_S"
    before=$(cpu_ns "$window_id")
    sleep "$WATCH_S"
    echo "$(($(cpu_ns "$window_id") - before)) $WATCH_S $1"
}

crowded() {
    start_display ada
    on ada "$SIGHTLINE_BUILD/tests/bin/render_bench" --window
}

# Prints the CPU nanoseconds of all its threads, the seconds that they were counted over, and the case.
idle() {
    add_network lan 192.168.77.1/24
    start_server --bind 0.0.0.0 --port 28715 --map manor --mode deathmatch --bots 8

    start_window ada
    window_id=$!
    await_screen ada main
    watch_window "The main menu"
    choose ada main Settings
    await_screen ada settings
    watch_window "The settings"
    close_window "$window_id"

    start_window ada --browse
    window_id=$!
    await_screen ada browser
    watch_window "The server browser"
    close_window "$window_id"

    start_window ada "127.0.0.1:$server_port"
    window_id=$!
    await_screen ada play
    # With no window manager, this is what minimising comes to.
    on ada xdotool search --name Sightline windowunmap
    watch_window "A minimised window in a match"
    status_is 'any(.players[]; .name == "ada" and (.away | not))' || fail "the seat was lost"
}

run_test "$1"
