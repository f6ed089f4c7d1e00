# shellcheck shell=bash
# Names that scripts and stored files rely on can be added, but never removed or renamed.
readonly PINNED_NAMES=$PROJECT/tests/e2e/public_names.txt

# expect_names GROUP <NAMES: every pinned name of the group is among them. With SIGHTLINE_PIN_NAMES
# set, those that are new are pinned first. Nothing ever takes a name off the list.
expect_names() {
    local -x LC_ALL=C
    sed "s/^/$1 /" | sort -u >offered
    if [[ -n ${SIGHTLINE_PIN_NAMES:-} ]]; then
        sort -u -o "$PINNED_NAMES" "$PINNED_NAMES" offered
    fi
    grep "^$1 " "$PINNED_NAMES" | sort >pinned || fail "no name is pinned for $1"
    comm -23 pinned offered >gone
    [[ ! -s gone ]] || fail "public names are gone: $(paste -sd , gone)"
    comm -13 pinned offered | sed 's/^/not pinned yet: /'
}

# expect_flags PROGRAM
expect_flags() {
    "$1" --help | sed -En 's/^  (--[a-z-]+).*/\1/p' | expect_names "flag:$1"
}

# The path of every key in the JSON on standard input, such as players.name.
key_paths() {
    jq -r 'paths | map(strings) | select(length > 0) | join(".")'
}
