#!/usr/bin/env bash
# ban_growth.sh [ban|unban]: times an `exec` of 500 such commands and one of 5,000, on a file that
# starts or ends empty. Prints both times in seconds, and their ratio: 10 if each costs the same.
source tests/e2e/lib/server.sh

readonly COMMAND=${1:-ban}

# time_script COUNT: sets `seconds`.
time_script() {
    local i start expected=$1
    for ((i = 0; i < $1; i++)); do
        echo "10.0.$((i / 256)).$((i % 256))"
    done >addresses
    sed "s/^/$COMMAND /" addresses >script
    rm -f bans.txt
    if [[ $COMMAND == unban ]]; then
        cp addresses bans.txt
        expected=0
    fi
    start_server --map empty:16 --bans bans.txt
    start=$EPOCHREALTIME
    admin exec script >/dev/null
    seconds=$(jq -n "($EPOCHREALTIME - $start) * 1000 | round / 1000")
    stop_server
    expect_equal "$(grep -c '^10\.' bans.txt || :)" "$expected"
}

measure() {
    time_script 500
    local few=$seconds
    time_script 5000
    echo "$few $seconds $(jq -n "$seconds / $few * 10 | round / 10")"
}

run_test measure
