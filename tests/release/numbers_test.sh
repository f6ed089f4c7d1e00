#!/usr/bin/env bash
# The numbers that recordings store. The compiler lists the members of each enumeration, so that
# none can be left out. After adding one, append its line to stored_numbers.txt. Never change a line.
# shellcheck source=tests/e2e/lib/harness.sh
source tests/e2e/lib/harness.sh

headers='protocol/messages/message.h protocol/recording/block.h protocol/recording/tick_parts.h
    protocol/snapshot/own_row.h shared/game/view.h'

# One member of each enumeration.
enumerations='MESSAGE_ROUND CHAT_ALL PREDICT_SAME FIELD_KIND OWN_BODY OWN_WEAPON_SPENT BLOCK_MAP
    PART_MESSAGES KIND_PLAYER EVENT_SHOT MODE_HEIST WEAPON_SWORD MAP_SPAWN TILE_FLOOR TEAM_BLUE
    PHASE_PLAY OUTCOME_WON AWARENESS_IDLE ENTITY_DOWNED PAWN_DOWNED ORDER_GO LOCK_NONE
    SHELL_PLAIN LOOK_MANOR'

list_numbers() {
    local header member
    for header in $headers; do
        echo "#include \"$header\""
    done >numbers.c
    cc -E -P -I "$PROJECT" numbers.c | tr -d '\n' | grep -oE 'enum *\{[^}]*\}' >enumerations
    for member in $enumerations; do
        grep -E "[{,] *$member\b" enumerations || fail "no enumeration has $member"
    done | tr '{,' '\n' | grep -oE '^ *[A-Z][A-Z0-9_]+' | grep -v '_COUNT$' |
        awk 'BEGIN { print "#include <stdio.h>\nint main(void) {" }
            { print "printf(\"" $1 " %d\\n\", (int)" $1 ");" }
            END { print "printf(\"TICK_HZ %d\\n\", TICK_HZ); }" }' >main.c
    cat numbers.c main.c | cc -I "$PROJECT" -x c -o numbers -
    ./numbers
}

test_every_stored_number_is_listed_and_unchanged() {
    list_numbers >now
    diff <(sort "$PROJECT/tests/release/stored_numbers.txt") <(sort now)
}

run_tests "$@"
