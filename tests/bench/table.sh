#!/usr/bin/env bash
# What `./run bench [NAME]...` prints. Each bench_NAME runs ours beside its peer or baseline, and
# writes rows of: what, value, comparison, target, and the figures that the value comes from.
# The server runs on the first core and its load on the last, over loopback. Linux only.
source tests/e2e/lib/server.sh
source tests/bench/client.sh
source tests/bench/sockets.sh
source tests/bench/teeworlds.sh
source tests/bench/virtual.sh
PATH=$SIGHTLINE_BUILD/tests/bin:$PATH

readonly NAMES=(vision bodies clients capacity teeworlds scale virtual sweep threads idle crowd alert
    joins stalls growth drawing idle_client hidden_tab)
readonly WINDOW_S=10
readonly LAST_CORE=$(($(getconf _NPROCESSORS_ONLN) - 1))

# row WHAT EXPRESSION COMPARISON TARGET FIGURES
row() {
    printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$(jq -n "$2")" "$3" "$4" "$5"
}

print_table() {
    local what value comparison target figures verdict line='%-54s %8s %8s %-6s  %s\n'
    # shellcheck disable=SC2059 # The format is the constant above.
    printf "$line" What Measured Target '' From
    while IFS=$'\t' read -r what value comparison target figures; do
        [[ -n $figures ]] || continue # Chipmunk2D announces itself.
        verdict=
        if [[ $comparison == - ]]; then
            comparison='' target=''
        else
            verdict=$(jq -rn "if $value $comparison $target then \"met\" else \"MISSED\" end")
        fi
        value=$(jq -n "$value | if . < 100 then . * 100 | round / 100 else round end")
        # shellcheck disable=SC2059
        printf "$line" "$what" "$value" "$comparison $target" "$verdict" "$figures"
    done
}

pin() {
    taskset --all-tasks --cpu-list --pid "$1" "$2" >/dev/null
}

status() {
    admin status json | jq -r "$1"
}

bench_vision() {
    sightline-bench vision
}

bench_bodies() {
    sightline-bench bodies
}

# tick_us FIGURE [SERVER OPTION]...: p50, p99 or max, after the commands on standard input.
tick_us() {
    { cat && printf '%s\n' 'step 1800' 'status json' quit; } |
        sightline-server --bind 127.0.0.1 --port 0 --paused --seed 1 "${@:2}" 2>server.log |
        tail -n 1 | jq ".tick_us.$1"
}

median_of_three() {
    sort -n "$1" | sed -n 2p
}

# In turns, so that a change in the machine's speed meets both.
bench_scale() {
    local small large
    for _ in 1 2 3; do
        tick_us p50 --mode deathmatch --map random:160 --enemies 1000 --bots 10 >>small
        tick_us p50 --mode deathmatch --map random:506 --enemies 10000 --bots 100 >>large
    done
    small=$(median_of_three small) large=$(median_of_three large)
    row "A tick of 10,000 creatures, over one of 1,000" "$large / $small" '<=' 11 \
        "$large us against $small"
    row "  as a share of a tick" "$large * 60 / 1e6" '<=' 0.25 "of 16,667 us"
}

bench_idle() {
    start_server
    local before
    before=$(cpu_ns "$server_id")
    sleep "$WINDOW_S"
    local used_ns=$(($(cpu_ns "$server_id") - before))
    row "An empty server: percent of a core" "$used_ns / $WINDOW_S / 1e7" '<' 0.2 \
        "$used_ns ns in $WINDOW_S s"
}

bench_alert() {
    local us
    us=$({
        echo 'spawn marker 80.5 80.5 name=lure'
        # One in six lands in a wall or a crate, and is refused.
        jq -rn 'range(1200) | "spawn guard \(. * 37 % 158 + 1.5) \(. * 101 % 157 + 1.5) target=lure"'
    } | tick_us p99 --mode range --map random:160 --enemies 0)
    row "Worst case, every guard alerted: share of a tick" "$us * 60 / 1e6" - - \
        "$us us at p99, with about 1,000 guards hunting across the map"
}

bench_growth() {
    local few many ratio
    cd "$PROJECT"
    tests/bench/map_growth.sh
    read -r few many ratio < <(tests/bench/ban_growth.sh)
    row "Exec: 5,000 bans, to a tenth" "$ratio" '<=' 15 "$few s, then $many s"
    read -r few many < <(tests/bench/rotation_start.sh)
    row "Start: 64 generated maps, to one" "$many / $few" '<=' 1.5 "$few s, then $many s"
}

# One that fails does not keep the others from running.
measure() {
    local name failed=0
    for name in "$@"; do
        (run_test "bench_$name")
        failed=$((failed + ($? != 0)))
    done
    ((failed == 0))
}

(($# > 0)) || set -- "${NAMES[@]}"
for name in "$@"; do
    if [[ " ${NAMES[*]} " != *" $name "* ]]; then
        echo "There is no benchmark '$name'. There are: ${NAMES[*]}" >&2
        exit 2
    fi
done
measure "$@" | print_table
