#!/usr/bin/env bash
# Runs both jobs on a local cluster, and prints the merged report. Options go to the merge.
# shellcheck source=fleet/cluster.sh
source "$(dirname "$0")/cluster.sh"

echo "Starting Nomad on three namespaces" >&2
start_cluster
run_job matches
await_pool
echo "Four matches run on two nodes. Soaking them from both" >&2
# shellcheck disable=SC2119 # The options are for the merge.
run_soak
sightline-soak "$@" --merge "${parts[@]}"
