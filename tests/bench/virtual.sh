# shellcheck shell=bash
# The rows of table.sh for soaks on the virtual clock.

readonly FIRST_RELEASE=39952c4

# Builds release 0.1 from this checkout's history, once, and prints the path of its soak.
first_release_soak() {
    local folder=$PROJECT/build/release-0.1
    if [[ ! -x $folder/build/headless/bin/sightline-soak ]]; then
        mkdir -p "$folder"
        git -C "$PROJECT" archive "$FIRST_RELEASE" | tar -x -C "$folder"
        cmake -S "$folder" --preset headless
        cmake --build "$folder/build/headless" --target sightline-soak
    fi >build.log 2>&1
    echo "$folder/build/headless/bin/sightline-soak"
}

# times_real_time SOAK
times_real_time() {
    taskset --cpu-list 0 "$1" --virtual --bots 16 --duration 5m --json |
        jq '.ticks / 60 / .wall_seconds | round'
}

# In turns, so that a change in the machine's speed meets both.
bench_virtual() {
    local old_soak ours old
    first_release_soak >path
    old_soak=$(<path)
    for _ in 1 2 3; do
        times_real_time sightline-soak >>ours
        times_real_time "$old_soak" >>old
    done
    ours=$(median_of_three ours) old=$(median_of_three old)
    row "A virtual soak of 16 bots: times real time" "$ours" '>=' 200 "the median of three"
    row "  over release 0.1's" "$ours / $old" '>=' 2.2 "$ours against $old"
}

bench_sweep() {
    local cores=$((LAST_CORE + 1)) one all
    local sweep=(sightline-soak --seeds $((32 * cores)) --duration 20s --json)
    one=$(taskset --cpu-list 0 "${sweep[@]}" | jq .wall_seconds)
    all=$("${sweep[@]}" | jq .wall_seconds)
    row "A sweep's speed on $cores cores, over that on one" "$one / $all" '>=' \
        "$(jq -n "0.9 * $cores")" "$all s against $one"
}

# A load over sockets would take a core from the server. Here the bots wait for each tick.
bench_threads() {
    local threads one us
    for ((threads = 1; threads <= LAST_CORE + 1 && threads <= 8; threads *= 2)); do
        us=$(sightline-soak --virtual --bots 1024 --think-every 8 --map random:256 --enemies 256 \
            --mode deathmatch --duration 25s --threads "$threads" --json | jq '.tick_us.p50 | round')
        one=${one:-$us}
        ((threads == 1)) || row "A tick's speed on $threads threads, over that on one" "$one / $us" - - \
            "$us us against $one, with 1,024 clients and no sockets"
    done
}
