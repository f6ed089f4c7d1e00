#!/usr/bin/env bash
# Two real windows on one server. What each player does must show in the other's pixels.
source tests/e2e/lib/window.sh

# The colours of the first two seats, and the part of the screen that has no HUD.
declare -A colour=([Fox]='#4DD7FF' [Owl]='#FF8AD8')
readonly STAGE=440x230+100+65

write_yard() {
    jq -n '{orientation: "orthogonal", width: 80, height: 80, tilewidth: 1, tileheight: 1,
        layers: [{type: "tilelayer", name: "walls", width: 80, height: 80, data: [range(6400) | 0]},
                 {type: "objectgroup", name: "things",
                  objects: [{id: 1, type: "spawn", point: true, x: 40, y: 40}]}]}' >yard.tmj
}

# state_of NAME KEY
state_of() {
    admin dump | jq --arg name "$1" ".entities[] | select(.name == \$name) | .$2"
}

# state_is NAME FILTER
state_is() {
    admin dump | jq -e --arg name "$1" "any(.entities[]; .name == \$name and ($2))" >/dev/null
}

# walk NAME KEY FILTER: sneaks that way until the filter holds.
walk() {
    on "$1" xdotool keydown shift keydown "$2"
    eventually state_is "$1" "$3"
    on "$1" xdotool keyup "$2" keyup shift
}

# column_of VIEWER PLAYER: the mean x of that player's colour on the viewer's screen, if it shows.
column_of() {
    picture_of "$1" -crop "$STAGE" +repage -fuzz 9% -fill black +opaque "${colour[$2]}" \
        -threshold 1% -depth 8 gray:- | od -An -v -tu1 -w440 |
        awk '{ for (x = 1; x <= NF; x++) if ($x) { sum += x; n++ } } END { if (n > 20) print int(sum / n) }'
}

# sees_left_to_right VIEWER FIRST SECOND: both show, and clearly apart.
sees_left_to_right() {
    local first second
    first=$(column_of "$1" "$2") second=$(column_of "$1" "$3")
    [[ -n $first && -n $second ]] && ((first + 15 < second))
}

both_see_left_to_right() {
    eventually sees_left_to_right Fox "$@"
    eventually sees_left_to_right Owl "$@"
}

# tinted_pixels VIEWER EXPRESSION: how many of the world's pixels satisfy an awk test of r, g and b.
tinted_pixels() {
    picture_of "$1" -crop "$STAGE" -depth 8 rgb:- | od -An -v -tu1 -w3 |
        awk "{ r = \$1; g = \$2; b = \$3 } $2 { n++ } END { print n + 0 }"
}

readonly PALE='r > 50 && g > r && b < r + 60' RED='r > g + 12 && r > b'

# shows_cone VIEWER EXPRESSION LEAST
shows_cone() {
    (($(tinted_pixels "$1" "$2") > $3))
}

test_each_sees_the_other_move_and_a_cone_turn_red() {
    write_yard
    # A silent decoy, which could otherwise still be bouncing and make the guard suspicious.
    start_server --map yard.tmj --mode range --tune decoy.noise=0
    start_window Fox "127.0.0.1:$server_port"
    local fox=$!
    await_screen Fox play
    start_window Owl "127.0.0.1:$server_port"
    local owl=$!
    await_screen Owl play
    eventually state_is Owl true

    walk Owl s ".y > $(state_of Fox y) + 1"
    walk Fox d ".x > $(state_of Owl x) + 2"
    both_see_left_to_right Owl Fox
    walk Owl d ".x > $(state_of Fox x) + 2"
    both_see_left_to_right Fox Owl

    on Fox xdotool mousemove 320 0
    eventually state_is Fox '.facing > -100 and .facing < -80'
    on Fox xdotool mousemove 320 180 keydown e keyup e
    eventually eval 'admin dump | grep -q "\"ball\""'

    # The guard looks left from just beside Fox, so that a step to the left is a step into its cone.
    ! shows_cone Fox "$PALE" 3000 || fail "a cone shows before there is a guard"
    admin spawn guard "$(state_of Fox 'x - 1.5')" "$(state_of Fox y)" facing=180 fov=160 frozen=1 \
        name=Sentry >out
    eventually shows_cone Fox "$PALE" 3000
    ! shows_cone Fox "$RED" 1500 || fail "the cone is red before anyone has stepped in"
    walk Fox w ".y < $(state_of Sentry y) - 0.9"
    walk Fox a ".x < $(state_of Sentry x) - 2.5"
    eventually shows_cone Fox "$RED" 3000
    eventually shows_cone Owl "$RED" 1500
    close_window "$fox"
    close_window "$owl"
}

# The X server's key 25 is where QWERTY has W, and its key 24 is where QWERTY has Q.
test_an_azerty_keyboard_is_bound_by_position_and_labelled_by_layout() {
    write_yard
    start_server --map yard.tmj --mode range
    start_display Fox
    on Fox setxkbmap fr
    start_window Fox "127.0.0.1:$server_port"
    local fox=$!
    await_screen Fox play
    eventually state_is Fox true
    walk Fox 25 ".y < $(state_of Fox y) - 0.5"
    press Fox Return
    await_screen Fox chat
    press Fox 25 24 Return
    eventually has_logged Fox 'chat <Fox> za'

    press Fox Escape Down Down Return Up Return Down Down
    await_screen Fox controls 'Move up: Z'
    press Fox Return 24 Escape Escape
    await_screen Fox pause
    expect_json '.bindings.mouse | .move_up == "key Q" and .grenade == "key W"' \
        Fox/sightline/settings.json
    close_window "$fox"
}

run_tests "$@"
