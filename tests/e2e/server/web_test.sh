#!/usr/bin/env bash
# The web port, as curl and the host see it.
source tests/e2e/lib/window.sh

# answer PATH [CURL OPTION]...: prints the status, and leaves the files `headers` and `body`.
answer() {
    curl --noproxy '*' -s -m 5 -D headers -o body -w '%{http_code}' "${@:2}" \
        "http://127.0.0.1:$server_port$1" || true
}

upgrade() {
    answer /ws -m 1 -H 'Upgrade: websocket' -H 'Connection: Upgrade' -H 'Sec-WebSocket-Version: 13' \
        -H 'Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==' "$@"
}

test_the_whole_page_is_under_a_megabyte_and_names_no_other_site() {
    start_server
    expect_equal "$(answer /)" 200
    expect_match "^Content-Security-Policy: default-src 'none'" headers
    expect_no_match '//' body
    local file files total=0
    mapfile -t files < <(grep -oE '[0-9a-f]{12}/[a-z.]+' body)
    ((${#files[@]} >= 3)) || fail "the page names too few files"
    for file in "${files[@]}"; do
        expect_equal "$(answer "/$file")" 200
        mv body plain
        expect_equal "$(answer "/$file" -H 'Accept-Encoding: gzip, br')" 200
        gunzip <body | cmp - plain
        total=$((total + $(wc -c <body)))
    done
    ((total < 1000000)) || fail "the page takes $total bytes"
}

test_other_sites_and_admin_routes_are_refused() {
    start_server --allow-host games.example.org
    expect_equal "$(upgrade -H "Origin: http://127.0.0.1:$server_port")" 101
    expect_match 's3pPLMBiTxaQ9kYGzzhZRbK\+xOo=' headers # RFC 6455's own example.
    expect_equal "$(upgrade -H 'Origin: https://games.example.org')" 101
    expect_equal "$(upgrade -H 'Origin: http://evil.test')" 403
    expect_equal "$(upgrade -H 'Host: evil.test' -H 'Origin: http://evil.test')" 403
    expect_equal "$(answer / -H 'Origin: http://10.9.9.9')" 403
    for path in /status /metrics /healthz /page.js /000000000000/page.js; do
        expect_equal "$(answer $path)" 404
    done
    expect_equal "$(answer / -H "Cookie: $(printf '%040000d' 0)")" 431
}

test_a_busy_web_port_is_an_error_only_if_it_was_named() {
    start_server
    local port=$server_port
    admin link >/dev/null
    local server=named
    expect_refusal 1 "cannot serve HTTP on 127.0.0.1:$port" \
        sightline-server --bind 127.0.0.1 --port 0 --web "127.0.0.1:$port"
    start_server --web off --http 127.0.0.1:28800
    status_is '.urls == []'
    expect_equal "$(answer /)" 000
    server=beside start_server --port 28800
    eventually grep -q 'browsers cannot join' beside.log
}

test_the_link_is_the_lans_and_the_host_can_switch_it() {
    add_network docker0 172.17.0.1/16
    add_network virbr0 192.168.122.1/24
    add_network wlan0 172.20.3.4/16
    start_server --bind 0.0.0.0 --password 'open sesame'
    status_is ".urls[0] == \"http://172.20.3.4:$server_port/\" and (.urls | length) == 3"
    eventually grep -q "in a browser at http://172.20.3.4:$server_port/$" server.log
    expect_no_match sesame server.log
    admin link 192.168.122.1 password >out
    expect_match "^http://192.168.122.1:$server_port/#password=open%20sesame$" out
    status_is ".urls[0] == \"http://192.168.122.1:$server_port/\" and (.urls | length) == 3"
    expect_status 1 admin link 'http://a/<b>'
}

run_tests "$@"
