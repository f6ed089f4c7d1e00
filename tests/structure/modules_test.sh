#!/usr/bin/env bash
# No modules form a circle and nothing crosses the client's seam, and both checks catch a fault that
# is planted in a copy of the tree.
source tests/e2e/lib/harness.sh

circles() {
    "$PROJECT/tests/structure/circles.sh" shared protocol server client tests
}

seam() {
    "$PROJECT/tests/structure/seam.sh"
}

copy_tree() {
    cp -r "$PROJECT"/{shared,protocol,server,client,tests} .
}

test_no_modules_form_a_circle() {
    copy_tree
    circles
}

test_a_planted_circle_is_found_and_named() {
    copy_tree
    echo '#include "server/match/match.h"' >>server/match/input_queue.c
    expect_status 1 circles
    expect_match 'server/match/input_queue' err
}

test_nothing_above_the_seam_reaches_the_system() {
    copy_tree
    seam
}

test_sdl_above_the_seam_is_found() {
    copy_tree
    echo '#include <SDL.h>' >client/hud/planted.c
    expect_status 1 seam
    expect_match '^client/hud/planted.c -> SDL.h$' err
}

test_libuv_behind_another_header_is_found() {
    copy_tree
    echo '#include <uv.h>' >>protocol/transport/transport.h
    expect_status 1 seam
    expect_match '^client/.* -> protocol/transport/transport.h -> uv.h$' err
}

run_tests "$@"
