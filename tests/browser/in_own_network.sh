#!/usr/bin/env bash
# Runs a command in a network namespace whose one address is not loopback. Browsers call outside
# hosts unasked, and give `localhost` features that a LAN address lacks.
source tests/e2e/lib/window.sh

add_network lan 192.168.77.1/24
ip route add default via 192.168.77.254
exec "$@"
