# shellcheck shell=bash
# The rows of table.sh in which the soak loads a real server. The server has one thread.

readonly JOIN_LIMIT_S=90 # A thousand share the server's budget for sending the map.
readonly SOAK_LIMIT=(--duration 4m --budget 5m)
readonly ENET_HEADER_BYTES=11

# counters: the server's metrics as JSON, with the time and its CPU nanoseconds.
counters() {
    curl -fsS --noproxy '*' "http://127.0.0.1:$http_port/metrics" |
        sed -n 's/^sightline_\([a-z_]*\)_total \(.*\)/{"\1": \2}/p' |
        jq -s "add + {seconds: $EPOCHREALTIME, cpu_ns: $(cpu_ns "${server_id:?}")}"
}

# counted_over SECONDS: by how much each of those grew.
counted_over() {
    local before
    before=$(counters)
    sleep "$1"
    counters | jq --argjson before "$before" 'with_entries(.value -= $before[.key])'
}

# wait_for_players COUNT: a client gets snapshots only once it has the map.
wait_for_players() {
    local deadline=$((SECONDS + JOIN_LIMIT_S))
    until counted_over 0.5 | jq -e ".snapshots > ($1 - 0.5) * .ticks" >/dev/null; do
        ((SECONDS < deadline)) || return 1
    done
}

# load CLIENTS [SERVER OPTION]...: a deathmatch that does not end, in play with that many bots.
load() {
    start_server --mode deathmatch --seed 1 --max-clients "$1" --threads 1 --http 127.0.0.1:0 \
        --tune deathmatch.score_limit=100000 "${@:2}"
    http_port=$(status .http_port)
    pin 0 "$server_id"
    # With this shell go the load and the tools that ask for figures, which would lengthen a tick.
    pin "$LAST_CORE" "$BASHPID"
    # Huge pages, as Debian gives by default. Without them a thousand bots need a fifth more time.
    background env GLIBC_TUNABLES=glibc.malloc.hugetlb=1 \
        sightline-soak --connect "127.0.0.1:${server_port:?}" --bots "$1" "${SOAK_LIMIT[@]}" \
        --think-every "${think_every:-1}" --json >soak.json 2>soak.log
    soak_id=$!
    wait_for_players "$1" && joins_us=$(status .tick_us.max) &&
        sleep 6 # The warm-up and the protection after it.
}

# kept_pace CLIENTS: a load that falls behind sends fewer inputs, and would flatter the server.
kept_pace() {
    jq -e ".received_datagrams >= 0.95 * $1 * .ticks" window.json >/dev/null
}

# Succeeds if every bot joined and stayed, and nothing was wrongly decoded.
stop_load() {
    kill "$soak_id"
    wait "$soak_id" || true
    kill "$server_id"
    wait "$server_id"
    jq -e '.bots_joined == .bots and .snapshots.mismatched == 0
        and all(.violations[]; .invariant != "bot_dropped")' soak.json >/dev/null
}

# The same, if the bots also ran at 60 Hz.
end_load() {
    stop_load && jq -e '.bot_frame_ms.p50 < 17.5' soak.json >/dev/null
}

us_per_tick() {
    jq '.cpu_ns / 1000 / .ticks | round' "$1"
}

# floor_us_per_tick CLIENTS DOWN UP PERCENT: bare ENet, with payloads of those sizes, and clients
# that send on that share of the ticks.
floor_us_per_tick() {
    local floor_id before start
    background enet-floor serve "$1" "$2" >"floor$1.out"
    floor_id=$!
    pin 0 "$floor_id"
    eventually test -s "floor$1.out"
    background enet-floor join "$1" "$3" "$(head -n 1 "floor$1.out")" "$4" >/dev/null
    pin "$LAST_CORE" $!
    eventually grep -q joined "floor$1.out"
    before=$(cpu_ns "$floor_id") start=$EPOCHREALTIME
    sleep "$WINDOW_S"
    jq -n "($(cpu_ns "$floor_id") - $before) / 1000 / (($EPOCHREALTIME - $start) * 60) | round"
    kill "$floor_id" $!
}

# load_in_the_open CLIENTS: on a map that grows with them, so that the crowd stays as thin.
load_in_the_open() {
    load "$1" --map "random:$(jq -n "$1 | sqrt * 16 | round")" --enemies 256
}

# against_floor CLIENTS COMPARISON MIB: `may_lag` is for a load that one core cannot run at 60 Hz.
# It sends fewer datagrams, so the floor's clients send as few.
against_floor() {
    local rss_kib down up percent floor_us ours_us
    load_in_the_open "$1" || fail "the bots did not all get the map"
    counted_over "$WINDOW_S" >window.json
    rss_kib=$(status .rss_kib)
    if [[ -n ${may_lag:-} ]]; then
        stop_load || fail "the bots did not all play"
    else
        { end_load && kept_pace "$1"; } || fail "the bots did not all play, or fell behind"
    fi
    read -r down up percent < <(jq -r "[.sent_bytes / .ticks / $1, .received_bytes / .received_datagrams,
        ([100 * .received_datagrams / .ticks / $1, 100] | min)] | map(round) | @tsv" window.json)
    floor_us_per_tick "$1" $((down - ENET_HEADER_BYTES)) $((up - ENET_HEADER_BYTES)) "$percent" >floor_us
    floor_us=$(<floor_us) ours_us=$(us_per_tick window.json)
    row "Server CPU with $1 clients, over bare ENet's" "$ours_us / $floor_us" '<=' 1.75 \
        "$ours_us us a tick against $floor_us; $down bytes down, and $up up on $percent% of ticks"
    row "  its memory, MiB" "$rss_kib / 1024" "${@:2}" resident
}

bench_clients() {
    against_floor 256 '<=' 48
    think_every=8 may_lag=1 against_floor 1024 - -
}

# holds CLIENTS: whether the server keeps 60 Hz within 0.5% for a window, with every bot's snapshots
# arriving. Leaves the load's memory in `load_kib`, and the reason for a failure in `obstacle`.
holds() {
    local think_every=8 kept_up
    obstacle="the load falls behind"
    if ! load_in_the_open "$1"; then
        end_load
        return 1
    fi
    counted_over "$WINDOW_S" >window.json
    load_kib=$(awk '/^VmRSS/ { print $2 }' "/proc/$soak_id/status")
    kept_up=$(jq '.ticks / .seconds > 60 * 0.995' window.json)
    [[ $kept_up == true ]] || obstacle="the server falls behind"
    end_load && kept_pace "$1" && [[ $kept_up == true ]] &&
        jq -e '.snapshots.lost < 0.01 * .snapshots.received' soak.json >/dev/null
}

bench_capacity() {
    local clients load_kib obstacle above=''
    for ((clients = 1024; clients > 0; clients -= 128)); do
        ! holds "$clients" || break
        above="; with $clients, $obstacle"
    done
    ((clients > 0)) || fail "no crowd was held$above"
    row "Clients that one core holds at 60 Hz" "$clients" '>=' 1024 \
        "$(us_per_tick window.json) us a tick, the bots thinking on every 8th frame$above"
    row "Memory of a load bot, MB" "$load_kib * 1024 / $clients / 1e6" '<' 0.5 \
        "$load_kib KiB resident for them all"
}

bench_crowd() {
    local think_every=8 us
    load 256 --map empty:32
    counted_over "$WINDOW_S" >window.json
    us=$(us_per_tick window.json)
    end_load || fail "a bot was dropped, or the bots fell behind"
    row "Worst case, 256 in one room: share of a core" "$us * 60 / 1e6" - - \
        "$us us a tick, the bots thinking on every 8th frame"
}

bench_joins() {
    export SIGHTLINE_PASSWORD='open sesame'
    load 256 --map random:256 --enemies 256
    local us
    us=$(status .tick_us.max)
    end_load || fail "a bot did not get in"
    row "Longest tick in ms: 256 join at once" "$joins_us / 1000" '<' 8 "with a password, until all have the map"
    row "  and through their first fights" "$us / 1000" '<' 8 "6 s more"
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
