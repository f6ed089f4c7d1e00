# shellcheck shell=bash
# Real windows for end-to-end tests. A script that sources this runs inside a network namespace of
# its own, so that its broadcasts, default ports and X displays reach nothing else.
source tests/e2e/lib/server.sh

if [[ -z ${IN_OWN_NETWORK:-} ]]; then
    unshare --map-root-user --net --mount true 2>/dev/null || skip "cannot make a network namespace"
    IN_OWN_NETWORK=1 exec unshare --map-root-user --net --mount bash "$0" "$@"
fi
ip link set lo up

unset DISPLAY WAYLAND_DISPLAY
export SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export LSAN_OPTIONS=suppressions=$PROJECT/tests/e2e/lib/system_leaks.txt:print_suppressions=0
window_size=${window_size:-640x360}

# start_display NAME: a screen for one player, with their own keyboard, mouse and settings.
start_display() {
    mkdir "$1"
    background Xvfb -displayfd 3 -nolisten unix -noreset -fbdir "$1" \
        -screen 0 "${window_size}x24" 3>"$1/display" 2>"$1/xvfb.log"
    eventually test -s "$1/display"
}

# on NAME COMMAND...: runs it at that player's display.
on() {
    DISPLAY=":$(<"$1/display")" "${@:2}"
}

# start_window NAME [OPTION]...: leaves its id in $! and logs to NAME.log.
start_window() {
    [[ -d $1 ]] || start_display "$1"
    background env DISPLAY=":$(<"$1/display")" XDG_DATA_HOME="$PWD/$1" \
        sightline --verbose --size "$window_size" --name "$1" "${@:2}" 2>"$1.log"
}

# is_at NAME SCREEN [ROW]: whether that is the window's screen, with that row in focus.
is_at() {
    [[ $(place_of "$1") == *" $2 [${3:-}"* ]]
}

await_screen() {
    eventually is_at "$@"
}

press() {
    on "$1" xdotool key "${@:2}"
}

place_of() {
    grep -a '^sightline: screen ' "$1.log" | tail -n 1
}

has_moved() {
    [[ $(place_of "$1") != "$2" ]]
}

# choose NAME SCREEN ROW: goes down that screen to the row, and presses it.
choose() {
    local before steps=0
    await_screen "$1" "$2"
    until is_at "$@"; do
        ((steps++ < 200)) || fail "the screen $2 has no row $3"
        before=$(place_of "$1")
        press "$1" Down
        eventually has_moved "$1" "$before"
    done
    press "$1" Return
}

type_text() {
    on "$1" xdotool type -- "$2"
}

has_logged() {
    grep -aq -- "$2" "$1.log"
}

# click NAME X Y: at a place on a screen of 1280 by 720, whatever its real size.
click() {
    local width=${window_size%x*}
    on "$1" xdotool mousemove $(($2 * width / 1280)) $(($3 * width / 1280)) click 1
}

# picture_of NAME ARGUMENT...: passes what is on the screen through ImageMagick.
picture_of() {
    command -p convert "xwd:$1/Xvfb_screen0" "${@:2}"
}

# close_window ID: it must leave cleanly.
close_window() {
    kill "$1"
    wait "$1"
}

# add_network NAME ADDRESS/BITS: an interface, cabled to another that is called NAME-far.
add_network() {
    ip link add "$1" type veth peer name "$1-far" || skip "cannot make a network interface"
    ip address add "$2" dev "$1"
    ip link set "$1" up
    ip link set "$1-far" up
}
