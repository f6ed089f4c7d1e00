# shellcheck shell=bash
# What every end-to-end test sources, from the project's root. A test script defines functions
# named test_*, and ends with `run_tests "$@"`; its arguments, if any, choose among them.
#
# Each function runs in its own shell and empty folder, with the built programs on PATH, and stops
# at the first command that fails. Whatever it started with `background` is stopped afterwards.
set -uo pipefail

export PROJECT=$PWD
SIGHTLINE_BUILD=$(cd "${SIGHTLINE_BUILD:-build/test}" && pwd) || exit 1
export SIGHTLINE_BUILD PATH="$SIGHTLINE_BUILD/bin:$PATH"

readonly SKIPPED=77
readonly PATIENCE_S=${SIGHTLINE_PATIENCE_S:-60} # Only a failing test waits this long.

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# For what this machine lacks. CI sets SIGHTLINE_NO_SKIPS, because it must lack nothing.
skip() {
    [[ -z ${SIGHTLINE_NO_SKIPS:-} ]] || fail "would be skipped: $*"
    echo "skipped: $*" >&2
    exit "$SKIPPED"
}

# background COMMAND...: starts it with the caller's standard input, and leaves its id in $!.
background() {
    "$@" <&0 &
    started+=($!)
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + PATIENCE_S))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.05
    done
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

# expect_status STATUS COMMAND...: its output is left in the files `out` and `err`.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == expected)) || fail "exit status $status, not $expected: $*"
}

# expect_refusal STATUS PATTERN COMMAND...: one line on standard error, and no other output.
expect_refusal() {
    expect_status "$1" "${@:3}"
    expect_match "$2" err
    [[ $(wc -l <err) -eq 1 && ! -s out ]] || fail "more than one line from: ${*:3}"
}

# expect_match PATTERN FILE
expect_match() {
    grep -aEq -- "$1" "$2" || fail "nothing in $2 matches: $1"
}

expect_no_match() {
    [[ -f $2 ]] || fail "there is no $2"
    ! grep -aEq -- "$1" "$2" || fail "something in $2 matches: $1"
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "'$1' is not '$2'"
}

# expect_json FILTER FILE: the filter gives true for the last object. It may call near(VALUE; BY).
expect_json() {
    jq -es "def near(\$value; \$by): (. - \$value | fabs) <= \$by; last | $1" "$2" >/dev/null ||
        fail "not true of $2: $1"
}

clean_up() {
    local status=$? id file
    set +e
    trap - ERR
    for id in "${started[@]}"; do
        # In this order: a SIGCONT that lands during LeakSanitizer's last check hangs it.
        kill -CONT "$id" 2>/dev/null && kill "$id" 2>/dev/null
    done
    wait
    if ((status != 0 && status != SKIPPED)); then
        for file in out err *.log; do
            [[ -s $file ]] && echo "--- $file" && tail -n 15 "$file" | cut -c 1-600
        done >&2
    fi
    cd / && rm -rf "$scratch"
    exit "$status"
}

run_test() {
    started=()
    scratch=$(mktemp -d) && cd "$scratch" || exit 1
    export HOME=$scratch XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data
    export XDG_CONFIG_HOME=$scratch/config
    unset SIGHTLINE_PASSWORD SIGHTLINE_ADMIN_PASSWORD
    trap clean_up EXIT
    trap 'echo "FAILED: line $LINENO: $BASH_COMMAND" >&2' ERR
    set -eE
    "$1" </dev/null
}

run_tests() {
    local names=("$@") name passed=0 failed=0 skipped=0
    (($# > 0)) || mapfile -t names < <(compgen -A function test_)
    for name in "${names[@]}"; do
        echo "$name"
        (run_test "$name")
        case $? in
        0) passed=$((passed + 1)) ;;
        "$SKIPPED") skipped=$((skipped + 1)) ;;
        *) failed=$((failed + 1)) ;;
        esac
    done
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0)) || exit 1
    ((passed > 0)) || exit "$SKIPPED"
}

# cpu_ns PROCESS: what all its threads have used, for the benchmarks.
cpu_ns() {
    cut -d ' ' -f 1 /proc/"$1"/task/*/schedstat | jq -s add
}
