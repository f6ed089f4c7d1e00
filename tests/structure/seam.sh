#!/usr/bin/env bash
# Fails, naming the chain of includes, if the client's code above its platform seam reaches a header
# of the window system or the operating system, however many headers lie between.
set -euo pipefail

forbidden='^(SDL|uv\.h|enet/|fontconfig/|hb[.-]|ft2build|pthread|threads\.h'
forbidden+='|unistd|fcntl|dirent|netdb|netinet/|sys/)'

grep -rE --include='*.[ch]' '^#include' shared protocol client |
    awk -F '[:"<>]' -v forbidden="$forbidden" '
    function follow(file, chain, i) {
        if (file ~ forbidden || file ~ /^client\/platform\/.*\//) {
            print chain
            faults++
        } else if (!seen[file]++) {
            for (i = 1; i <= count[file]; i++) follow(header[file, i], chain " -> " header[file, i])
        }
    }
    { header[$1, ++count[$1]] = $3; files[$1] }
    END {
        for (file in files) {
            if (file ~ /^client\// && file !~ /^client\/platform\/.*\//) follow(file, file)
        }
        exit faults > 0
    }' >&2
