#!/usr/bin/env bash
# The paths that the game's flags take.
source tests/e2e/lib/server.sh

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

test_a_screenshot_replaces_no_recording() {
    run_console --bots 2 --record match.slrec <<<'step 60'
    cp match.slrec before
    ln -s match.slrec shot.bmp
    expect_refusal 2 'same file' sightline --replay match.slrec --frames 1 --screenshot shot.bmp
    cmp match.slrec before
}

test_a_tilde_is_the_home_folder() {
    run_console --bots 2 --record match.slrec <<<'step 60'
    expect_status 0 sightline --replay=~/match.slrec --frames 1 --screenshot=~/shot.bmp
    [[ -s shot.bmp ]]
}

run_tests "$@"
