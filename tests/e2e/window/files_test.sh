#!/usr/bin/env bash
# What the window keeps on disk, and what it says when it cannot.
source tests/e2e/lib/window.sh

readonly SETTINGS=Fox/sightline/settings.json

# Opens Fox's window on a settings file that holds the standard input, and sets `fox` to its id.
start_with_settings() {
    start_display Fox
    mkdir Fox/sightline
    cat >"$SETTINGS"
    start_window Fox
    fox=$!
}

has_saved_full_screen() {
    grep -qs '"fullscreen": true' "$1"
}

test_an_empty_or_relative_data_home_counts_as_unset() {
    start_display Fox
    local value settings=$HOME/.local/share/sightline/settings.json
    for value in here/below ''; do
        background env DISPLAY=":$(<Fox/display)" XDG_DATA_HOME="$value" \
            sightline --verbose --size "$window_size" 2>Fox.log
        fox=$!
        await_screen Fox main
        [[ ! -e here ]] || fail "it made a folder under the current one"
        press Fox F11
        eventually has_saved_full_screen "$settings"
        close_window "$fox"
        expect_equal "$(stat -c %a "$settings")" 600
        rm "$settings" Fox.log
    done
}

test_a_bad_value_and_an_unknown_key_cost_no_other_setting() {
    start_with_settings <<<'{"name": "Vixen", "volume_percent": 110, "hint": false,
        "bindings": {"mouse": {"fire": "key G"}}}'
    eventually has_logged Fox 'screen '
    expect_json '.name == "Vixen" and .bindings.mouse.fire == "key G"' "$SETTINGS"
    expect_match 'warning: .*settings.json: "volume_percent" cannot be 110' Fox.log
    expect_match 'warning: .*"hint" is not a setting; did you mean "hints"' Fox.log
    await_screen Fox notices
    press Fox Return F11
    eventually has_saved_full_screen "$SETTINGS"
    close_window "$fox"
    expect_json '.name == "Vixen" and .bindings.mouse.fire == "key G"' "$SETTINGS"
}

test_an_edit_while_the_window_is_open_survives_f11() {
    start_with_settings <<<'{"name": "Vixen"}'
    await_screen Fox main
    echo '{"name": "Reynard", "volume_percent": 5}' >"$SETTINGS"
    press Fox F11
    eventually has_saved_full_screen "$SETTINGS"
    close_window "$fox"
    expect_json '. == {name: "Reynard", volume_percent: 5, fullscreen: true}' "$SETTINGS"
}

test_a_screenshot_replaces_only_a_picture() {
    export SDL_VIDEODRIVER=dummy
    cp "$PROJECT"/tests/release/0.1/{match.slrec,yard.tmx} .
    ln match.slrec link.bmp
    local watch=(sightline --size 320x320 --replay match.slrec --frames 1)
    expect_refusal 2 'overwrite.* match\.slrec' "${watch[@]}" --screenshot ./match.slrec
    expect_refusal 2 'overwrite' "${watch[@]}" --screenshot link.bmp
    expect_refusal 2 'overwrite yard\.tmx' \
        sightline --frames 1 --screenshot yard.tmx --host -- --map yard.tmx
    cmp match.slrec "$PROJECT/tests/release/0.1/match.slrec"
    expect_status 0 "${watch[@]}" --screenshot shot.bmp
    expect_status 0 "${watch[@]}" --screenshot shot.bmp
}

# A disk of its own at `disk`, which lasts until the test ends.
mount_small_disk() {
    mkdir disk
    mount -t tmpfs -o size=256k tmpfs disk
    trap 'status=$?; umount --lazy disk; (exit "$status") && clean_up || clean_up' EXIT
}

fill_disk() {
    ! cat /dev/zero >disk/filler 2>/dev/null
}

# Whether the edge of a toast is there.
shows_a_toast() {
    picture_of Fox -crop 100x3+270+51 +repage -fx 'b > 0.4 && g > r + 0.15' \
        -format '%[fx:mean > 0.25]' info: | grep -q 1
}

test_the_host_is_told_when_the_disk_fills_under_a_recording() {
    mount_small_disk
    start_window Fox --host -- --map empty:16 --mode deathmatch --bots 4 \
        --record disk/match.slrec --control server.sock
    fox=$!
    await_screen Fox play
    ! shows_a_toast || fail "a toast shows before anything is wrong"
    fill_disk
    eventually shows_a_toast
    press Fox Escape Up Up Return
    await_screen Fox notices OK
    press Fox Return
    await_screen Fox main
    close_window "$fox"
}

test_events_lost_as_the_server_stops_are_shown_before_the_window_quits() {
    mount_small_disk
    start_window Fox --host -- --map empty:16 --mode deathmatch --paused --events disk/events
    fox=$!
    await_screen Fox play
    eventually grep -q Fox disk/events
    # A paused match has no more events until it ends, and then there is no room for them.
    truncate -s 0 disk/events
    fill_disk
    expect_no_match 'Events lost' Fox.log
    press Fox Escape Up Return
    await_screen Fox notices Quit
    expect_match 'Events lost' Fox.log
    press Fox Return
    wait "$fox"
}

run_tests "$@"
