#!/usr/bin/env bash
# The simulation's libraries, given as arguments, have no I/O, clock, inexact libm call or mutable
# global: this reads their symbols, so it sees through any header or macro.
set -euo pipefail

allowed='^_*(mem(cpy|move|set|cmp|chr)|bcmp|str(n?len|n?cmp|r?chr|c?spn|str|tod|tol|n?cpy)'
allowed+='|v?snprintf|[cm]alloc|realloc|free|qsort|abs'
allowed+='|(sqrt|fabs|floor|ceil|trunc|round|fmod|copysign)f?'
allowed+='|stack_chk_(fail|guard)|GLOBAL_OFFSET_TABLE_|popcount[sd]i2|cpu_(model|indicator_init)'
allowed+='|utf8proc_iterate)(_chk)?$'

# A failed assertion or allocation says why and aborts, and the simulation is then over.
last_words=':(require|memory)[.]c[.]o:'

symbols=$(nm --print-file-name --format=sysv "$@")
[[ $symbols == *world_step* ]] || {
    echo "these are not the simulation's libraries: $*" >&2
    exit 1
}

faults=$(awk -F '|' -v allowed="$allowed" -v last_words="$last_words" '
    NF < 7 { next }
    { sub(/ +$/, "", $1); name = $1; sub(/.*:/, "", name) }
    $7 == "*UND*" { if ($1 !~ last_words) user[name] = $1; next }
    { defined[name] = 1 }
    $7 ~ /^(\.t?(data|bss)|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/ { print $1 " is mutable" }
    END {
        for (name in user) {
            if (!(name in defined) && name !~ allowed) print user[name] " is from outside"
        }
    }' <<<"$symbols")

[[ -z $faults ]] || {
    echo "$faults" >&2
    exit 1
}
