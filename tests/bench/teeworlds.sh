# shellcheck shell=bash
# The `teeworlds` rows of table.sh: Debian's Teeworlds server and ours, each with 16 clients.

readonly PLAYERS=16 TEEWORLDS_PORT=8303

# start_teeworlds HZ: sets teeworlds_id. It looks up its master servers even when told not to
# register, so it gets a network of its own, and no /run, where a resolver may have a socket.
start_teeworlds() {
    rm -f teeworlds.log
    background unshare --map-root-user --net --mount \
        sh -c 'ip link set lo up && mount -t tmpfs none /run && exec "$@"' - \
        /usr/games/teeworlds-server 'bindaddr 127.0.0.1' "sv_port $TEEWORLDS_PORT" 'sv_register 0' \
        "sv_max_clients $PLAYERS" "sv_max_clients_per_ip $PLAYERS" \
        "sv_player_slots $PLAYERS" 'sv_map dm1' 'sv_scorelimit 0' \
        "sv_high_bandwidth $(($1 == 50))" >teeworlds.log 2>&1
    teeworlds_id=$!
    eventually teeworlds_listens
    pin 0 "$teeworlds_id"
}

teeworlds_listens() {
    ! has_ended "$teeworlds_id" || fail "the Teeworlds server has ended"
    grep -qs '\[server\]: version' teeworlds.log
}

# The weights of its Huffman code, a line each. They are read from its source, not kept here.
teeworlds_weights() {
    local weights weight
    IFS=, read -ra weights < <(tr -d '\r\n' \
        <"${SIGHTLINE_SOURCES:?}/teeworlds/src/engine/shared/huffman.cpp" |
        sed 's/^[^{]*FreqTable[^{]*{\([^}]*\)}.*/\1\n/')
    for weight in "${weights[@]:0:256}"; do
        echo $((weight))
    done
}

# usage_of PROCESS SECONDS: its percent of a core over that time, and its memory at the end.
usage_of() {
    local before start=$EPOCHREALTIME
    before=$(cpu_ns "$1")
    sleep "$2"
    jq -n "{percent: (($(cpu_ns "$1") - $before) / 1e7 / ($EPOCHREALTIME - $start)),
        kib: $(awk '/^VmRSS/ { print $2 }' "/proc/$1/status")}"
}

# measure_teeworlds HZ: writes that usage, with one client's `bytes` and `snapshots` a second.
measure_teeworlds() {
    local hz=$1 weights usage
    mapfile -t weights < <(teeworlds_weights)
    start_teeworlds "$hz"
    background taskset --cpu-list "$LAST_CORE" \
        nsenter --target "$teeworlds_id" --user --net --preserve-credentials \
        teeworlds-clients "$TEEWORLDS_PORT" "$PLAYERS" "$WINDOW_S" "${weights[@]}" >"$hz.out"
    local clients_id=$!
    until [[ -s $hz.out ]] || has_ended "$clients_id"; do
        sleep 0.05
    done
    usage=$(usage_of "$teeworlds_id" "$WINDOW_S")
    wait "$clients_id" || fail "Teeworlds' clients did not join"
    kill "$teeworlds_id"
    tail -n +2 "$hz.out" | jq -s "map(map_values(. / $WINDOW_S))" >rates.json
    # One who stands still is moved less than once a second, by spawning and being hit.
    jq -e "length == $PLAYERS and all((.snapshots / $hz - 1 | fabs) < 0.02
        and .deltas == .snapshots and .misread == 0 and .moves > 2 and .shots > 0)" \
        rates.json >/dev/null || fail "not all of Teeworlds' clients played: $(jq -c . rates.json)"
    jq "$usage + ({bytes: map(.bytes), snapshots: map(.snapshots)} | map_values(add / length))" \
        rates.json >"teeworlds$hz.json"
}

# Writes the same figures.
measure_ours() {
    load "$PLAYERS" --map random:48 --enemies 8
    counted_over "$WINDOW_S" | jq "{percent: (.cpu_ns / 1e7 / .seconds), kib: $(status .rss_kib),
        bytes: (.sent_bytes / .seconds / $PLAYERS), snapshots: (.snapshots / .seconds / $PLAYERS)}" \
        >ours.json
    end_load || fail "the bots did not all play, or fell behind"
    expect_json '.snapshots | near(60; 1.2)' ours.json
}

# match_rows TITLE FILE
match_rows() {
    row "$1: percent of a core" "$(jq .percent "$2")" - - \
        "$(jq ".percent * 1e5 / $PLAYERS / .snapshots | round / 10" "$2") us a client a snapshot"
    row "  its memory, MiB" "$(jq '.kib / 1024' "$2")" - - \
        "resident, $(jq ".kib / $PLAYERS | round" "$2") KiB a client"
    row "  bytes down to a client in a second" "$(jq .bytes "$2")" - - \
        "UDP payload, $(jq '.bytes / .snapshots | round' "$2") a snapshot"
}

# idle_row TITLE FILE
idle_row() {
    row "$1, empty: percent of a core" "$(jq .percent "$2")" - - \
        "$(jq -r '"\(.percent * 1e4 | round) us a second, \(.kib) KiB resident"' "$2")"
}

# Both at once, since neither comes near to filling the core.
measure_both_empty() {
    start_teeworlds 25
    start_server --mode deathmatch --seed 1 --max-clients "$PLAYERS" --map random:48 --enemies 8
    pin 0 "${server_id:?}"
    sleep 1
    usage_of "$teeworlds_id" 4 >teeworlds_empty.json &
    usage_of "$server_id" 4 >ours_empty.json
    wait $!
    kill "$teeworlds_id"
    stop_server
}

bench_teeworlds() {
    measure_teeworlds 25
    measure_teeworlds 50
    measure_ours
    measure_both_empty
    match_rows "Teeworlds, 16 clients at 25 Hz" teeworlds25.json
    match_rows "Teeworlds, 16 clients at 50 Hz" teeworlds50.json
    match_rows "Sightline, 16 clients at 60 Hz" ours.json
    local ours theirs
    ours=$(jq '.bytes | round' ours.json) theirs=$(jq '.bytes | round' teeworlds25.json)
    row "Bytes down at 60 Hz, over Teeworlds' at 25" "$ours / $theirs" '<=' 1 \
        "$ours B/s against $theirs"
    idle_row Teeworlds teeworlds_empty.json
    idle_row Sightline ours_empty.json
}
