#!/usr/bin/env bash
# Includes point one way, and SDL stays out of whatever runs without a window.
set -euo pipefail

faults=0

# only FOLDER PATTERN: the project's headers that the folder may include.
only() {
    report "$1 may include only $2" \
        "$(includes "$1" | grep -F '"' | grep -Ev "#include \"($2)/" || true)"
}

# never FOLDER PATTERN: system headers that the folder may not include.
never() {
    report "$1 may not include $2" "$(includes "$1" | grep -E "#include <($2)" || true)"
}

includes() {
    grep -rnE --include='*.[ch]' '^#include' "$1"
}

report() {
    if [[ -n $2 ]]; then
        printf '%s:\n%s\n' "$1" "$2" >&2
        faults=$((faults + 1))
    fi
}

below=""
for layer in base math physics vision ai game bot; do
    below+="${below:+|}$layer"
    only "shared/$layer" "shared/($below)"
done
only shared/sim 'shared/(base|math|physics|vision|ai|game|sim)'
only shared/platform 'shared/(base|platform)'
only protocol 'shared|protocol'
only server 'shared|protocol|server'
only client 'shared|protocol|client'

# The canvas knows nothing of the game, and what draws the game reads only a View.
only client/canvas 'shared/(base|math)|client/(canvas|platform)'
only client/render 'shared/(base|math|physics|vision|ai|game)|client/(canvas|render)'

# The two cores take time and packets as arguments, so that they also run inside a simulation.
only protocol/session 'shared/(base|math|physics|game)|protocol'
never protocol/session 'uv\.h|enet/'
never server/match 'uv\.h|enet/'

for folder in shared protocol server; do
    never "$folder" 'SDL'
done

((faults == 0))
