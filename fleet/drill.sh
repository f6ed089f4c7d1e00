#!/usr/bin/env bash
# Checks the job files: a soak's sums, a frozen server, a rolling upgrade and the venue's page.
# shellcheck source=fleet/cluster.sh
source "$(dirname "$0")/cluster.sh"

flags='--bots 2 --mode deathmatch --tune round.length=15 --tune round.results=1 --tune round.warmup=0'

check() {
    "${@:2}" >/dev/null || { echo "FAILED: $1" >&2 && exit 1; }
    echo "ok: $1"
}

servers() {
    pgrep --full '^[^ ]*sightline-server --name' | sort
}

is_replaced() {
    [[ $(servers | wc -l) == 4 ]] && ! kill -0 "$1"
}

events() {
    cat "$work"/*/alloc/*/alloc/events.jsonl
}

start_cluster
run_job matches "flags=$flags"
await_pool
check "four matches run on two nodes" holds service/sightline-match \
    'length == 4 and (map(.Address) | unique | length == 2)'

run_soak 'flags=--bots 2 --duration 10s'
sightline-soak --json --merge "${parts[@]}" >"$work/merged.json"
# shellcheck disable=SC2016 # For jq.
check "the merged counts are the sums of eight parts" jq -es --slurpfile all "$work/merged.json" \
    'def counts: [.bots, .bots_joined, .ticks, .kills, .snapshots.received];
     length == 8 and (map(counts) | transpose | map(add)) == ($all[0] | counts) and $all[0].ok' "${parts[@]}"

venue=$(api service/sightline-venue | jq -r '.[0].Address')
check "a browser goes from the venue's page into a match" \
    node "$fleet/../tests/browser/venue_guest.js" "http://$venue:28715/"

frozen=$(servers | head -n 1)
others=$(servers | tail -n 3)
kill -STOP "$frozen"
since=$SECONDS
await "a new server" is_replaced "$frozen"
check "a frozen server is replaced, in $((SECONDS - since)) s, and the others run on" \
    test "$(servers | grep -cxF "$others")" = 3

old=$(servers)
run_job matches "flags=$flags --motd upgraded"
await "the upgrade" holds job/sightline/deployment '.JobVersion == 1 and .Status == "successful"'
check "a rolling upgrade replaces every server" test "$(servers | grep -cxF "$old")" = 0
# shellcheck disable=SC2016 # For jq.
check "it cuts no round short" jq -es \
    'map(select(.event == "stop")) as $stops | map(select(.event == "result")) as $results |
     ($stops | length) == 4 and ($results | length) >= 4 and ($results | all(.cut_short | not))' <(events)
