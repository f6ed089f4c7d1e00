# shellcheck shell=bash
# A Nomad server and two nodes, in three network namespaces that reach nothing else. A script that
# sources this runs inside them, and all that it starts ends with it. It needs `nomad` and the
# programs on its PATH.
set -euo pipefail

if [[ -z ${IN_OWN_CLUSTER:-} ]]; then
    work=$(mktemp -d)
    trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
    IN_OWN_CLUSTER=$work unshare --map-root-user --net --mount --pid --fork --mount-proc --kill-child \
        bash "$0" "$@"
    exit
fi
work=$IN_OWN_CLUSTER
fleet=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
programs=$(dirname "$(command -v sightline-server)")
export NOMAD_ADDR=http://10.88.0.1:4646 CHECKPOINT_DISABLE=1 NOMAD_CLI_SHOW_HINTS=false
unset http_proxy https_proxy HTTP_PROXY HTTPS_PROXY

# await WHAT COMMAND...
await() {
    local deadline=$((SECONDS + ${PATIENCE_S:-120}))
    until "${@:2}" >/dev/null 2>&1; do
        if ((SECONDS > deadline)); then
            echo "fleet: gave up waiting for $1" >&2
            tail -n 10 "$work"/*.log "$work"/*/alloc/*/alloc/logs/*.stderr.0 >&2
            exit 1
        fi
        sleep 0.5
    done
}

api() {
    curl --silent --fail "$NOMAD_ADDR/v1/$1"
}

# holds PATH FILTER
holds() {
    api "$1" | jq -e "$2"
}

# start_agent NUMBER [OPTION]...: not as root, so that it makes no cgroups.
start_agent() {
    local enter=()
    (($1 == 1)) || enter=(ip netns exec "node$1")
    "${enter[@]}" unshare --map-user=65534 --map-group=65534 \
        env -i PATH="$PATH" CHECKPOINT_DISABLE=1 nomad agent -config "$fleet/local.hcl" \
        -data-dir "$work/$1" -node "node$1" -bind "10.88.0.$1" "${@:2}" >"$work/$1.log" 2>&1 &
}

start_cluster() {
    local node
    mount -t tmpfs none /run
    ip link set lo up
    ip link add lan type bridge
    ip address add 10.88.0.1/24 dev lan
    ip link set lan up
    start_agent 1 -server -bootstrap-expect 1
    for node in 2 3; do
        ip netns add "node$node"
        ip link add "cable$node" type veth peer name eth0 netns "node$node"
        ip link set "cable$node" master lan up
        ip -n "node$node" address add "10.88.0.$node/24" dev eth0
        ip -n "node$node" link set eth0 up
        ip -n "node$node" link set lo up
    done
    await "a leader" holds status/leader 'length > 0'
    for node in 2 3; do
        start_agent "$node" -client -servers 10.88.0.1 -network-interface eth0
    done
    await "two nodes" holds nodes 'map(select(.Status == "ready")) | length == 2'
}

# run_job NAME [VARIABLE=VALUE]...
run_job() {
    local variable variables=(-var "programs=$programs")
    for variable in "${@:2}"; do
        variables+=(-var "$variable")
    done
    nomad job run -detach "${variables[@]}" "$fleet/$1.hcl" >/dev/null
}

await_pool() {
    await "healthy matches" holds job/sightline/deployment '.Status == "successful"'
}

# Leaves the reports' paths in `parts`.
run_soak() {
    run_job soak "$@"
    await "the soak" holds job/sightline-soak/allocations \
        'length > 0 and all(.ClientStatus == "complete" or .ClientStatus == "failed")'
    # shellcheck disable=SC2034 # For the caller.
    parts=("$work"/*/alloc/*/alloc/data/*.json)
}
