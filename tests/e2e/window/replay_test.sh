#!/usr/bin/env bash
# A replay in a real window. The time line's filled part says where it stands.
source tests/e2e/lib/window.sh

# pixels_of COLOUR AREA
pixels_of() {
    picture_of Fox -crop "$2" +repage -fuzz 20% -fill black +opaque "$1" -threshold 1% \
        -format '%[fx:round(mean * w * h)]' info:
}

# stands_near PERCENT: on this screen the line is 187 pixels long, and its knob hides a few.
stands_near() {
    local filled
    filled=$(pixels_of '#5CE1FF' 187x1+64+344)
    (((filled * 100 / 187 - $1) ** 2 <= 5 ** 2))
}

# The plate is grey while the camera is free, and has the first seat's colour when it follows them.
names_the_followed_player() {
    (($(pixels_of '#4DD7FF' 160x14+470+335) > 10))
}

number_at() {
    od -An -tu4 -j"$2" -N4 "$1"
}

# flip_bit_in_block FILE INDEX: by the documented layout. Block 0 is the map, and then each is 1 s.
flip_bit_in_block() {
    local at=12 block
    for ((block = 0; block < $2; block++)); do
        at=$((at + 32 + $(number_at "$1" $((at + 16)))))
    done
    printf '%b' "\\x$(printf %x $(($(number_at "$1" $((at + 40))) & 255 ^ 1)))" |
        dd of="$1" bs=1 seek=$((at + 40)) conv=notrunc status=none
}

test_the_keys_and_the_mouse_seek() {
    printf 'step 3000\nquit\n' |
        sightline-server --paused --map empty:16 --bots 2 --record match.slrec 2>server.log
    start_window Fox --replay match.slrec
    local fox=$!
    await_screen Fox replay
    eventually names_the_followed_player

    press Fox space Left Left Left Left Left Right Right
    eventually stands_near 40
    on Fox xdotool mousemove 80 344 mousedown 1 mousemove 214 300 mouseup 1
    eventually stands_near 80
    press Fox Left
    eventually stands_near 60
    close_window "$fox"
}

test_a_flipped_bit_is_told_and_play_goes_on_from_the_next_key_frame() {
    printf 'step 1260\nquit\n' |
        sightline-server --paused --map empty:16 --bots 2 --record match.slrec 2>server.log
    flip_bit_in_block match.slrec 3
    expect_status 0 sightline-server --check-recording match.slrec --json
    expect_json '{ticks, truncated, damaged, lost_ticks} ==
        {ticks: 780, truncated: true, damaged: true, lost_ticks: 480}' out
    expect_status 0 sightline-server --check-recording match.slrec
    expect_match 'damaged, and 480 more' out
    start_window Fox --replay match.slrec
    local fox=$!
    await_screen Fox replay
    expect_match 'match.slrec: the recording is damaged: 8 s lost' Fox.log
    eventually has_logged Fox 'skipped 0:02 to 0:10'
    (($(pixels_of '#FF4560' 187x1+64+350) > 50)) || fail "the time line does not mark the gap"
    press Fox Right
    eventually stands_near 100
    close_window "$fox"
}

run_tests "$@"
