#!/usr/bin/env bash
# The game still has every name that was ever released.
source tests/e2e/lib/window.sh
source tests/e2e/lib/names.sh

test_flags() {
    expect_flags sightline
}

test_keys_of_a_listing_and_a_spectator() {
    start_server --port 28715 --map empty:16
    sightline --list --json --discover 127.0.0.1 | key_paths | expect_names json:list
    background env SDL_VIDEODRIVER=dummy sightline --size 320x320 --spectate 127.0.0.1 2>game.log
    eventually status_is '.spectators != []'
    admin status json | jq '.spectators[]' | key_paths | expect_names json:status.spectators
}

run_tests "$@"
