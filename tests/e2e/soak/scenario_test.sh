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

# junit EXPRESSION: of `suite`, as a parser other than ours reads it.
junit() {
    command -v python3 >/dev/null || skip "python3 is not installed"
    python3 -c "import xml.etree.ElementTree as x; suite = x.parse('j.xml').getroot()[0]; print($1)"
}

test_the_junit_file_agrees_with_the_verdict() {
    expect_status 0 "${quick[@]}" --junit j.xml
    expect_equal "$(junit "suite.get('failures'), len(suite.findall('*/failure'))")" '0 0'
    expect_status 1 "${quick[@]}" --junit j.xml --max ticks=1 --min bots=9
    expect_equal "$(junit "suite.get('failures'), len(suite.findall('*/failure'))")" '2 2'
    expect_equal "$(junit "int(suite.get('tests')) - len(suite.findall('testcase'))")" 0
}

test_markup_in_a_failure_stays_text() {
    local map=$'<a b="&">\xef\xbf\xbf.tmx'
    cp "$(find "$shipped" -name '*.tmx' | head -1)" "$map"
    cp -n "$shipped"/*.* .
    expect_status 1 sightline-soak --virtual --duration 0.1s --map "$map" --junit j.xml --min bots=9
    junit "suite.find('*/failure').text" >text
    expect_match '<a b="&">\?\.tmx' text
}

test_a_junit_file_that_cannot_be_written_stops_the_soak_first() {
    expect_refusal 1 'cannot write none/j.xml' "${quick[@]}" --junit none/j.xml
    expect_refusal 2 'report.json' "${quick[@]}" --out kept --junit kept/report.json
}

run_tests "$@"
