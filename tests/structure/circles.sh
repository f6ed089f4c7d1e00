#!/usr/bin/env bash
# circles.sh FOLDER...: fails, naming its members, on any circle of includes between modules.
# A module is a source file with the header of the same name.
set -euo pipefail

grep -rE --include='*.[ch]' '^#include "' "$@" |
    sed -E 's/\.[ch]:#include "/ /; s/\.h".*//' | tsort >/dev/null
