# shellcheck shell=bash
# The client's rows of table.sh.

# frames_row WHAT COMPARISON TARGET PATTERN FILE: from that line of render_bench's table.
frames_row() {
    local triangles build fill both p99
    read -r triangles build _ fill _ both p99 < <(grep -E "$4" "$5" | grep -oE '( +[0-9.]+){7}$')
    row "$1" "1000 / $both" "$2" "$3" \
        "$triangles triangles: $build ms to build and $fill to fill; $p99 in all at p99"
}

bench_drawing() {
    render_bench >frames
    (cd "$PROJECT" && tests/bench/window.sh crowded) >window
    frames_row "The crowded scene in software: frames a second" '>=' 60 '^32 .* high' frames
    frames_row "  at low quality" '>=' 60 '^32 .* low' frames
    frames_row "  at high quality, presented in a window" '>=' 60 '^32 .* high' window
    frames_row "  at high quality, without AVX2" - - 'without AVX2' frames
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
    idle_rows tests/bench/window.sh idle
}

bench_hidden_tab() {
    idle_rows tests/browser/in_own_network.sh node tests/bench/idle_page.js
}
