#!/usr/bin/env bash
# One address for many matches: the page, the way to a free seat, and the game's own list.
source tests/e2e/lib/window.sh

get() {
    curl --silent --noproxy '*' --max-time "$PATIENCE_S" "${@:2}" "http://127.0.0.1:28715$1"
}

lists() {
    [[ $(get / | grep -c '^<li>') == "$1" ]]
}

sends_to() {
    [[ $(get /play --output /dev/null --write-out '%{redirect_url}') == "http://127.0.0.1:$1/" ]]
}

test_guests_go_to_the_fullest_open_match_with_a_seat() {
    local name ports=()
    for name in locked small large; do
        server=$name start_server --map empty:16 --name "<b>$name" --max-clients 2
        ports+=("$server_port")
    done
    server=locked admin set password secret >/dev/null
    server=small admin set max-clients 1 >/dev/null
    printf '\xef\xbb\xbf# matches\r\n' >matches.txt
    printf ' 127.0.0.1:%s \r\n' "${ports[@]}" 9 >>matches.txt
    background sightline-server --venue matches.txt --bind 127.0.0.1 2>venue.log
    eventually lists 3
    get / >page
    expect_match '&#60;b&#62;large' page
    sightline --list --json --discover 127.0.0.1 >found
    expect_equal "$(grep -o '<b>[a-z]*' found | sort | xargs)" '<b>large <b>locked <b>small'

    background env SDL_VIDEODRIVER=dummy sightline --size 320x320 --name Ada "127.0.0.1:${ports[1]}" 2>ada.log
    eventually eval 'get / | grep -q ", full"'
    sends_to "${ports[2]}" || fail "a guest is sent to a full or locked match"

    server=large admin bots 2 >/dev/null
    server=large admin drain >/dev/null
    eventually sends_to 28715
    server=large admin status >/dev/null || fail "the draining match has already ended"

    echo nonsense >matches.txt
    eventually grep -q 'matches.txt:1: .*the last list stays' venue.log
    lists 3 || fail "a bad file changed the list"
    echo "127.0.0.1:${ports[0]}" >matches.txt
    eventually lists 1
    sends_to 28715 || fail "with no seat free, a guest must stay on the page"
}

run_tests "$@"
