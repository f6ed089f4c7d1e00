#!/usr/bin/env bash
# How long a server takes to start and stop with 1 and with 64 generated maps in its rotation.
# Only the first is made at the start, so the two should be alike.
# Usage, from the project's root: tests/bench/rotation_start.sh [BUILD-FOLDER]
set -euo pipefail

server=${1:-${SIGHTLINE_BUILD:-build/test}}/bin/sightline-server

# Prints the seconds of CPU time. The sizes differ, so that no map stands for another.
time_start() {
    local TIMEFORMAT='%U %S' flags=() i
    for ((i = 0; i < $1; i++)); do
        flags+=(--rotation "random:$((1024 - i))")
    done
    { time "$server" --bind 127.0.0.1 --port 0 --bans '' --seed 1 --quit-on-eof "${flags[@]}" \
        </dev/null 2>/dev/null; } 2>&1 | awk '{ print $1 + $2 }'
}

one=$(time_start 1)
many=$(time_start 64)
echo "$one $many"
