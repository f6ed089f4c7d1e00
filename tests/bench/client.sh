# shellcheck shell=bash
# The client's rows of table.sh.

bench_drawing() {
    local quality triangles build fill both p99
    render_bench >frames
    for quality in high low; do
        read -r triangles build fill both p99 < <(awk -v quality="$quality" \
            '/^32 players/ && $5 == quality { print $7, $8, $10, $12, $13 }' frames)
        row "The crowded scene, $quality quality: frames a second" "1000 / $both" '>=' 60 \
            "$triangles triangles: $build ms to build, $fill to fill, $p99 in all at p99"
    done
}

# idle_rows COMMAND...: it prints lines of CPU nanoseconds, seconds, and what took them.
idle_rows() {
    local used_ns seconds what
    (cd "$PROJECT" && "$@") >idle
    while read -r used_ns seconds what; do
        row "$what: percent of a core" "$used_ns / $seconds / 1e7" '<' 3 \
            "$((used_ns / 1000000)) ms in $seconds s"
    done <idle
}

bench_idle_client() {
    idle_rows tests/bench/idle_window.sh
}

bench_hidden_tab() {
    idle_rows tests/browser/in_own_network.sh node tests/bench/idle_page.js
}
