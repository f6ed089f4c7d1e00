#!/usr/bin/env bash
# The names by which an HTTP request may call the server.
source tests/e2e/lib/server.sh

start_site() {
    start_server --map empty:16 --http 127.0.0.1:0 "$@"
    port=$(admin status json | jq .http_port)
}

# expect_answer STATUS CURL-OPTION...: the request always goes to loopback.
expect_answer() {
    local status
    status=$(curl --silent --noproxy '*' --max-time "$PATIENCE_S" --output out \
        --write-out '%{http_code}' "${@:2}" "http://127.0.0.1:$port/status")
    [[ $status == "$1" ]] || fail "$status, not $1, for: ${*:2}"
}

test_a_whole_url_is_served() {
    start_site
    expect_answer 200 --request-target "http://127.0.0.1:$port/status"
    expect_json '.map == "empty:16"' out
    expect_answer 200 --request-target "HTTP://localhost/healthz?a=b"
    expect_answer 404 --request-target "http://localhost:$port"
    expect_answer 403 --request-target "http://other.example:$port/status"
}

test_only_this_machine_s_names_are_served() {
    start_site
    local name
    for name in "localhost:$port" LocalHost. 192.0.2.1:80 '[::1]:80' "$HOSTNAME" \
        "${HOSTNAME%%.*}.local:$port"; do
        expect_answer 200 --header "Host: $name"
    done
    expect_answer 200 --http1.0 --header Host:
    for name in other.example "other.example:$port" localhost.other.example \
        127.0.0.1.other.example "$HOSTNAME.other.example" localhost:80@other.example \
        "$(printf 'x%.0s' {1..400})"; do
        expect_answer 403 --header "Host: $name"
        expect_match '--allow-host' out
    done
}

test_a_host_may_allow_other_names() {
    printf '[server]\nallow-host = Games.Example\n' >a.ini
    start_site --config a.ini --allow-host scraper.example:9715
    expect_answer 200 --header "Host: games.example:$port"
    expect_answer 200 --header 'Host: scraper.example'
    expect_answer 403 --header 'Host: www.games.example'
    expect_refusal 2 'allow-host: expected one name' sightline-server --allow-host http://a.example
}

run_tests "$@"
