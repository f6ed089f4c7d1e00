#!/usr/bin/env bash
# What `./run bench [NAME]...` prints. Each bench_NAME runs ours beside its peer or baseline, and
# writes rows of: what, value, comparison, target, and the figures that the value comes from.
# The server runs on the first core and its load on the last, over loopback. Linux only.
source tests/e2e/lib/server.sh
source tests/bench/client.sh
source tests/bench/teeworlds.sh
PATH=$SIGHTLINE_BUILD/tests/bin:$PATH

readonly NAMES=(vision bodies clients teeworlds scale virtual idle crowd alert joins stalls growth
    capacity drawing idle_client hidden_tab)
readonly WINDOW_S=10
readonly JOIN_LIMIT_S=90 # Each load bot builds its own copy of the map, all on one core.
readonly SOAK_LIMIT=(--duration 4m --budget 5m)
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

cpu_ns() {
    cut -d ' ' -f 1 /proc/"$1"/task/*/schedstat | jq -s add
}

# floor_us_per_tick PROCESS: over one window, at 60 ticks a second.
floor_us_per_tick() {
    local before start=$EPOCHREALTIME
    before=$(cpu_ns "$1")
    sleep "$WINDOW_S"
    jq -n "($(cpu_ns "$1") - $before) / 1000 / (($EPOCHREALTIME - $start) * 60) | round"
}

pin() {
    taskset --all-tasks --cpu-list --pid "$1" "$2" >/dev/null
}

status() {
    admin status json | jq -r "$1"
}

# Over one window, by the ticks that the server really took.
server_us_per_tick() {
    local first_tick before
    first_tick=$(status .tick)
    before=$(cpu_ns "$server_id")
    sleep "$WINDOW_S"
    jq -n "($(cpu_ns "$server_id") - $before) / 1000 / ($(status .tick) - $first_tick) | round"
}

wait_for_seats() {
    local deadline=$((SECONDS + JOIN_LIMIT_S))
    until (($(status '.players | length') >= $1)); do
        ((SECONDS < deadline)) || return 1
        sleep 0.5
    done
}

# load CLIENTS [SERVER OPTION]...: a deathmatch that does not end, in play with that many bots.
load() {
    start_server --mode deathmatch --seed 1 --max-clients "$1" \
        --tune deathmatch.score_limit=100000 "${@:2}"
    pin 0 "$server_id"
    background sightline-soak --connect "127.0.0.1:$server_port" --bots "$1" "${SOAK_LIMIT[@]}" \
        --think-every "${think_every:-1}" --json >soak.json 2>soak.log
    soak_id=$!
    pin "$LAST_CORE" "$soak_id"
    wait_for_seats "$1" && joins_us=$(status .tick_us.max) &&
        sleep 6 # The warm-up and the protection after it.
}

# Succeeds if every bot joined and stayed, nothing was wrongly decoded, and the bots kept their pace:
# a load that falls behind sends fewer inputs, and would flatter the server.
end_load() {
    kill "$soak_id"
    wait "$soak_id" || true
    kill "$server_id"
    wait "$server_id"
    jq -e '.bots_joined == .bots and .snapshots.mismatched == 0 and .bot_frame_ms.p50 < 17.5
        and all(.violations[]; .invariant != "bot_dropped")' soak.json >/dev/null
}

bench_vision() {
    sightline-bench vision
}

bench_bodies() {
    sightline-bench bodies
}

bench_clients() {
    background enet-floor serve 256 >floor.out
    local floor_id=$! floor_us ours_us rss_kib
    pin 0 "$floor_id"
    eventually test -s floor.out
    background enet-floor join 256 "$(head -n 1 floor.out)"
    pin "$LAST_CORE" $!
    eventually grep -q joined floor.out
    floor_us=$(floor_us_per_tick "$floor_id")
    kill "$floor_id" $!

    load 256 --map random:256 --enemies 256
    ours_us=$(server_us_per_tick)
    rss_kib=$(status .rss_kib)
    end_load || fail "the bots did not all play, or fell behind"
    row "Server CPU with 256 clients, over bare ENet's" "$ours_us / $floor_us" '<=' 2 \
        "$ours_us us a tick against $floor_us"
    row "  its memory, MiB" "$rss_kib / 1024" '<=' 48 resident
}

# tick_us FIGURE [SERVER OPTION]...: p50, p99 or max, after the commands on standard input.
tick_us() {
    { cat && printf '%s\n' 'step 1800' 'status json' quit; } |
        sightline-server --bind 127.0.0.1 --port 0 --paused --seed 1 "${@:2}" 2>server.log |
        tail -n 1 | jq ".tick_us.$1"
}

bench_scale() {
    local small large
    small=$(tick_us p50 --mode deathmatch --map random:160 --enemies 1000 --bots 10)
    large=$(tick_us p50 --mode deathmatch --map random:506 --enemies 10000 --bots 100)
    row "A tick of 10,000 creatures, over one of 1,000" "$large / $small" '<=' 12 \
        "$large us against $small"
    row "  as a share of a tick" "$large * 60 / 1e6" '<=' 0.25 "of 16,667 us"
}

bench_virtual() {
    sightline-soak --virtual --bots 16 --duration 5m --json >soak.json
    row "A virtual soak of 16 bots: times real time" "$(jq '.ticks / 60 / .wall_seconds' soak.json)" \
        '>=' 100 "$(jq -r '"\(.ticks) ticks in \(.wall_seconds) s"' soak.json)"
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

bench_crowd() {
    local think_every=8 us
    load 256 --map empty:32
    us=$(server_us_per_tick)
    end_load || fail "a bot was dropped, or the bots fell behind"
    row "Worst case, 256 in one room: share of a core" "$us * 60 / 1e6" - - \
        "$us us a tick, the bots thinking on every 8th frame"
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

bench_joins() {
    export SIGHTLINE_PASSWORD='open sesame'
    load 256 --map random:256 --enemies 256
    local us
    us=$(status .tick_us.max)
    end_load || fail "a bot did not get in"
    row "Longest tick in ms: 256 join at once" "$joins_us / 1000" '<' 8 "with a password"
    row "  and through their downloads and first fights" "$us / 1000" '<' 8 "6 s more"
}

# holds CLIENTS: whether the server keeps 60 Hz within 0.5% for a window, with every bot's snapshots
# arriving. The map keeps the crowd as thin as in `clients`. Leaves the cost in `us`, and the reason
# for a failure in `obstacle`.
holds() {
    local think_every=30 before kept_up
    obstacle="the load falls behind"
    if ! load "$1" --map "random:$(jq -n "$1 | sqrt * 16 | round")" --enemies 256; then
        end_load
        return 1
    fi
    before=$(status '.tick - 0.06 * .uptime_ms')
    us=$(server_us_per_tick)
    kept_up=$(status ".tick - 0.06 * .uptime_ms - ($before) > -0.005 * 60 * $WINDOW_S")
    [[ $kept_up == true ]] || obstacle="the server falls behind"
    end_load && [[ $kept_up == true ]] &&
        jq -e '.snapshots.lost < 0.01 * .snapshots.received' soak.json >/dev/null
}

bench_capacity() {
    local clients most=0 us obstacle figures="no crowd was held"
    for ((clients = 384; clients <= 1024; clients += 128)); do
        if ! holds "$clients"; then
            figures+="; with $clients, $obstacle"
            break
        fi
        most=$clients figures="$us us a tick, the bots thinking on every 30th frame"
    done
    row "Clients that one core holds at 60 Hz" "$most" '>=' 512 "$figures"
}

# stall WHAT COMMAND...: the worst tick of a fresh server with 32 clients, through that command.
# A command on the loop makes a tick late rather than long, so both count.
stall() {
    seq 0 8999 | awk '{ print "10.1." int($1 / 256) "." $1 % 256 }' >bans.txt
    load 32 --map random:64 --bans bans.txt --record stall.slrec --events stall.events
    admin "${@:2}" >/dev/null
    eventually status_is '.players | all(.away | not)'
    sleep 10 # For every client to load a new map, and for its round to start.
    local figures
    figures=$(admin status json)
    row "Longest tick in ms: $1" "$(jq '.tick_us.max / 1000' <<<"$figures")" '<' 8 \
        "32 clients, recorded"
    row "  and the latest start of one" "$(jq '.lateness_us.max / 1000' <<<"$figures")" '<' 8 \
        "$(jq .skipped_ticks <<<"$figures") ticks skipped"
    row "  and the clients dropped" "$(grep -c 'left: ' server.log || true)" '==' 0 "of 32"
    kill "$soak_id"
    wait "$soak_id" || true
    stop_server
}

bench_stalls() {
    printf 'say %0150d\n' {1..5000} >lines
    stall "nothing" status
    stall "a change to a 1,024-tile map" map random:1024
    stall "one ban among 9,000" ban 10.2.0.1
    stall "an exec of 5,000 lines" exec lines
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
