# shellcheck shell=bash
# The steps that ./run and the CI scripts share. The caller sets `root` to the checkout.
: "${root:?}"

# Prints "PACKAGE  REASON" for each package of the named groups that is not known to be installed.
missing_packages() {
    local group package reason
    while read -r group package reason; do
        if [[ " $* " == *" $group "* &&
            $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) != installed* ]]; then
            printf '  %-20s %s\n' "$package" "$reason"
        fi
    done <"$root/.ci/packages.txt"
}

# install_packages GROUP...: installs those groups of packages.txt, saying what and why.
install_packages() {
    local missing names as_root=()
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    if ! command -v apt-get >/dev/null; then
        printf 'The build needs your system'\''s versions of these packages:\n%s\n' "$missing" >&2
        return 0
    fi
    mapfile -t names < <(awk '{ print $1 }' <<<"$missing")
    if [[ $EUID -ne 0 ]]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${names[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    printf 'Installing with apt:\n%s\n' "$missing" >&2
    # One unreachable source should not stop an install from the others.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${names[@]}" \
        </dev/null >&2
}

# Debian builds no library for WebAssembly, and installs one for another processor only with that
# whole architecture. So those builds compile Debian's source packages, which are kept here.
SIGHTLINE_SOURCES=/var/cache/sightline/sources
if [[ ! -d $SIGHTLINE_SOURCES/zlib && $EUID -ne 0 ]]; then
    SIGHTLINE_SOURCES=${XDG_CACHE_HOME:-$HOME/.cache}/sightline/sources
fi

# need_sources PACKAGE...: unpacks each into a folder of its name. apt checks their signatures. It
# uses lists of its own, so it needs no root and changes nothing in the system.
need_sources() {
    local package work apt
    for package in "$@"; do
        [[ ! -d $SIGHTLINE_SOURCES/$package ]] || continue
        echo "Fetching the source of $package into $SIGHTLINE_SOURCES" >&2
        work=$SIGHTLINE_SOURCES/apt
        apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work"
            -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
            -o "APT::Sandbox::User=$(id -un)")
        if [[ ! -d $work/lists ]]; then
            mkdir -p "$work/lists/partial"
            # shellcheck disable=SC2016 # apt expands these.
            apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' |
                grep -E " $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) " | sort -u >"$work/sources.list"
            "${apt[@]}" update >&2 || true
        fi
        rm -rf "${work:?}/$package" && mkdir "$work/$package"
        (cd "$work/$package" && "${apt[@]}" source "$package" >/dev/null) ||
            { rm -rf "$work" && return 1; }
        mv "$work/$package"/*/ "$SIGHTLINE_SOURCES/$package"
    done
}

# The tools that test and check the page, at the versions in package-lock.json.
need_node_modules() {
    [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] || return 0
    command -v npm >/dev/null || install_packages npm
    (cd "$root" && npm ci --ignore-scripts >&2)
}

# need GROUP...
need() {
    install_packages "$@"
    [[ " $* " != *" server "* ]] || need_sources utf8proc libsodium zlib
    [[ " $* " != *" tests "* ]] || need_node_modules
}

# build PRESET TARGET...: SIGHTLINE_WERROR=ON in the environment makes warnings errors.
# Progress goes to standard error, which leaves standard output to the program that runs next.
build() {
    local preset=$1
    shift
    cmake -S "$root" --preset "$preset" --log-level=WARNING \
        ${SIGHTLINE_WERROR:+"-DSIGHTLINE_WERROR=$SIGHTLINE_WERROR"} >/dev/null
    cmake --build "$root/build/$preset" --target "$@" >&2
}

core_count() {
    getconf _NPROCESSORS_ONLN
}

# run_tests PRESET [CTEST OPTION]...
run_tests() {
    # One job more than there are cores, because end-to-end tests mostly wait.
    (cd "$root" && ctest --parallel $(($(core_count) + 1)) --preset "$@")
}
