# shellcheck shell=bash
# Real servers for end-to-end tests, on loopback and on any free port.
source tests/e2e/lib/harness.sh

# start_server [OPTION]...: sets server_id and server_port, and logs to server.log.
# Set `server` to another name first to have more than one.
start_server() {
    local name=${server:-server}
    background sightline-server --bind 127.0.0.1 --port 0 --control "$name.sock" "$@" \
        >"$name.out" 2>"$name.log"
    server_id=$!
    eventually server_answers
    server_port=$(admin status json | jq .port)
    export server_port
}

server_answers() {
    ! has_ended "$server_id" || fail "the server has ended"
    admin status json >/dev/null 2>&1
}

# admin WORD...: runs one console command, and prints the reply.
admin() {
    sightline-server --send "${server:-server}.sock" "$*"
}

# status_is FILTER: whether the filter gives true for `status json`. Suits `eventually`.
status_is() {
    admin status json | jq -e "$1" >/dev/null
}

stop_server() {
    kill "$server_id"
    wait "$server_id" || fail "the server exited with $?"
}

# run_console [OPTION]... <COMMANDS: runs them on a paused server, with the replies in `out`.
run_console() {
    expect_status 0 sightline-server --bind 127.0.0.1 --port 0 --map empty:64 --mode range \
        --paused --quit-on-eof "$@"
}
