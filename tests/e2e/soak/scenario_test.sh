#!/usr/bin/env bash
# The soak's limits, its JUnit file and its config file.
source tests/e2e/lib/server.sh

shipped=$PWD/server/maps/shipped
quick=(sightline-soak --virtual --map empty:16 --duration 1s)

test_a_floor_holds_at_its_value_and_breaks_below_it() {
    expect_status 0 "${quick[@]}" --bots 2 --min bots_joined=2
    expect_status 1 "${quick[@]}" --bots 2 --min bots_joined=3
    expect_match '^limit_exceeded: bots_joined is 2, under the limit of 3' out
    expect_match 'Repeat with: .* --min bots_joined=3' out
}

test_a_floor_needs_a_figure_that_was_measured() {
    expect_status 1 "${quick[@]}" --min round_seconds.max=0
    expect_match '^limit_unmeasured' out
    expect_refusal 2 "min: the report has no number 'kils'" "${quick[@]}" --min kils=1
    expect_refusal 2 'min: lateness_us.p99 cannot be' "${quick[@]}" --min lateness_us.p99=0
}

# junit XPATH: as a parser other than ours reads it.
junit() {
    command -v xmllint >/dev/null || skip "xmllint is not installed"
    xmllint --xpath "$1" j.xml
}

test_the_junit_file_agrees_with_the_verdict() {
    expect_status 0 "${quick[@]}" --junit j.xml
    expect_equal "$(junit 'concat(//@failures, " ", count(//failure))')" '0 0'
    expect_status 1 "${quick[@]}" --junit j.xml --max ticks=1 --min bots=9
    expect_equal "$(junit 'concat(//@failures, " ", count(//failure))')" '2 2'
    expect_equal "$(junit '//@tests - count(//testcase)')" 0
}

test_markup_in_a_failure_stays_text() {
    local map=$'<a b="&">\xef\xbf\xbf.tmx'
    cp "$shipped/range.tmx" "$map"
    cp "$shipped"/tiles.* .
    expect_status 1 sightline-soak --virtual --duration 0.1s --map "$map" --junit j.xml --min bots=9
    junit 'string(//failure)' >text
    expect_match '<a b="&">\?\.tmx' text
}

test_a_junit_file_that_cannot_be_written_stops_the_soak_first() {
    expect_refusal 1 'cannot write none/j.xml' "${quick[@]}" --junit none/j.xml
    expect_refusal 2 'report.json' "${quick[@]}" --out kept --junit kept/report.json
}

test_a_config_file_gives_the_run_that_its_flags_give() {
    printf '%s\n' '[soak]' 'virtual = yes' 'map = empty:16 ; Small.' 'bots = 3' 'duration = 2s' \
        'think_every = 2' 'loss = 5' 'skill = easy,hard' 'min = bots=3' >a.ini
    expect_status 0 sightline-soak --config a.ini --json
    mv out from_file
    expect_status 0 sightline-soak --virtual --map empty:16 --bots 3 --duration 2s --json \
        --think-every 2 --loss 5 --skill easy,hard --min bots=3
    expect_equal "$(jq -c '[.hash, .repeat]' from_file)" "$(jq -c '[.hash, .repeat]' out)"
    expect_status 1 sightline-soak --bots 2 --skill normal --min ticks=1 --config a.ini --json
    expect_json '(.by_skill | keys) == ["normal"] and
        [.violations[].detail] == ["bots is 2, under the limit of 3"]' out
}

test_a_bad_config_file_is_refused_with_its_place() {
    local lines pattern
    while IFS='|' read -r lines pattern; do
        printf '%b\n' "$lines" >a.ini
        expect_refusal 2 "$pattern" "${quick[@]}" --config a.ini
    done <<'END'
[soak]\nbotz = 3|a.ini:2: unknown key 'botz'; did you mean 'bots'
[soak]\n\nbots = many|a.ini:3: bots: expected a whole number
[soak]\nbots = 1\nbots = 2|a.ini:3: 'bots' is set twice
[server]\nbots = 1|a.ini:2: 'bots' needs a line \[soak\]
[soak]\nconfig = a.ini|a.ini:2: one config file
[soak]\npassword = x|password is for a server named by --connect
[soak]\njunit = a.ini|the config file
END
    expect_refusal 2 none.ini "${quick[@]}" --config none.ini
}

run_tests "$@"
