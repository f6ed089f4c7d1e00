#!/usr/bin/env bash
# How the cost of a map grows: each case is run at one size and at ten times that, and the least CPU
# time of three runs is kept. Rows are as table.sh takes them: what, ratio, comparison, target, times.
set -euo pipefail
PATH=$(cd "${SIGHTLINE_BUILD:-build/test}" && pwd)/bin:$PATH
readonly RATIO_MOST=15

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_STATE_HOME=$scratch XDG_CONFIG_HOME=$scratch

# map SIDE WALLS: the objects are on standard input. A tile is one pixel.
map() {
    echo "<map width='$1' height='$1' tilewidth='1' tileheight='1'>"
    echo "<objectgroup name='walls'>$2</objectgroup><objectgroup>"
    cat
    echo "</objectgroup></map>"
}

# repeat COUNT FORMAT X Y: the format takes X and Y, which are awk's expressions of i.
repeat() {
    awk -v format="$2" "BEGIN { for (i = 0; i < $1; i++) printf format \"\n\", $3, $4 }"
}

# Squads pace past a wall, and every spawn is within their range but behind it.
squads_and_spawns() {
    {
        repeat $((20 * $1)) "<object type='squad' x='2' y='%.2f'><polyline points='0,0 60,%d 0,1'/></object>" \
            '33.5 + i % 7 * 0.3' 'i % 3'
        repeat $((256 * $1 / 10)) "<object type='spawn' x='%.1f' y='%.1f'/>" '1.5 + i * 7 % 60' '30.5 - i % 4'
    } | map 64 "<object y='32' width='64' height='1'/>"
}

squads() {
    {
        echo "<object type='spawn' x='1000' y='1000'/>"
        repeat $((1600 * $1)) "<object type='squad' x='%d' y='%d'/>" '3 + i % 130 * 7' '3 + int(i / 130) * 7'
    } | map 1024 ''
}

# Both the instances and the properties grow, so the larger is 40,000 with 400 each.
instances() {
    {
        echo "<template><object type='marker'><properties>"
        repeat $((40 * $1)) "<property name='p%d' value='%d'/>" i i
        echo "</properties></object></template>"
    } >marker.tx
    repeat $((4000 * $1)) "<object template='marker.tx' x='%d' y='%d'/>" 'i % 64' 'i / 64 % 64' | map 64 ''
}

check() {
    sightline-server --check-map map.tmx
}

start() {
    sightline-server --map map.tmx --bind 127.0.0.1 --port 0 <<<quit
}

# cpu_s COMMAND PATTERN: what the command prints must match.
cpu_s() {
    local TIMEFORMAT='%3U %3S'
    for _ in 1 2 3; do
        { time "$1" >out 2>&1 || true; } 2>&1
        grep -Eq "$2" out || { cat out >&2 && exit 1; }
    done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { printf "%.3f", least + 0.0005 }'
}

# compare WHAT MAKER COMMAND PATTERN
compare() {
    local small large
    "$2" 1 >map.tmx
    small=$(cpu_s "$3" "$4")
    "$2" 10 >map.tmx
    large=$(cpu_s "$3" "$4")
    printf '%s\t%s\t<=\t%s\t%s s, then %s s\n' "$1" "$(jq -n "$large / $small * 10 | round / 10")" \
        "$RATIO_MOST" "$small" "$large"
}

compare 'Map check: 200 squads and 256 spawns, to a tenth' squads_and_spawns check 'modes:'
compare 'Start: 16,000 squads, to a tenth' squads start 'map\.tmx'
compare 'Map check: 40,000 instances, to a tenth' instances check 'modes:|too (many|complex)'
