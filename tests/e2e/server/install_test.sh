#!/usr/bin/env bash
# The installed programs need nothing but their own prefix, wherever it is moved.
source tests/e2e/lib/server.sh

test_the_programs_run_from_a_moved_prefix() {
    cmake --install "$SIGHTLINE_BUILD" --prefix "$PWD/first" >install.log
    expect_no_match '^-- (Installing|Up-to-date): /(etc|lib)/' install.log
    mv first 'moved prefix'
    PATH="$PWD/moved prefix/bin:$PATH"
    expect_status 0 sightline-server --check-map manor --json
    expect_json '.errors == [] and .wall_tiles > 0' out
    expect_status 0 sightline-soak --bots 2 --duration 1s --json
    expect_json '.ok and .bots_joined == 2' out
    zcat 'moved prefix/share/man/man6/sightline-server.6.gz' >manual
    expect_match '^\.B \\-\\-max\\-clients N' manual
}

test_the_server_and_the_soak_link_no_sdl() {
    command -v ldd >/dev/null || skip 'there is no ldd'
    ldd "$SIGHTLINE_BUILD"/bin/sightline-{server,soak} >libraries
    expect_match libenet libraries
    expect_no_match SDL libraries
}

run_tests "$@"
