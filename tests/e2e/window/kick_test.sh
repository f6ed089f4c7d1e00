#!/usr/bin/env bash
# The kick menu removes the player that it names, whatever the name holds.
source tests/e2e/lib/window.sh

watchers() {
    admin status json | jq -r '.spectators[].name'
}

# add_watcher NAME COUNT: waits until that many watch.
add_watcher() {
    background env SDL_VIDEODRIVER=dummy \
        sightline --size 320x320 --spectate --name "$1" 127.0.0.1 2>"watcher-$2.log"
    eventually status_is ".spectators | length == $2"
}

test_each_name_addresses_that_player_alone() {
    start_window Fox --host -- --map empty:16 --mode range --control server.sock
    local fox=$! wanted
    await_screen Fox play
    add_watcher Owl 1
    for wanted in '"Owl"' $'Owl\xc2\xa0' 'a"b" \c' '#1 ; quit' "2 o'clock\\" '"'; do
        add_watcher "$wanted" 2
        press Fox Escape
        choose Fox pause Kick
        choose Fox kick "$(watchers | grep -vx Owl): "
        eventually status_is '.spectators | length == 1'
        expect_equal "$(watchers)" Owl
        press Fox Escape
        await_screen Fox play
    done
    close_window "$fox"
}

run_tests "$@"
