#!/usr/bin/env bash
# The files that sightline-soak writes: none is stale, lost, or written over something else.
source tests/e2e/lib/server.sh

readonly QUICK=(sightline-soak --virtual --bots 1 --duration 0.2s)

test_a_used_folder_keeps_nothing_stale_and_all_that_is_not_the_soak_s() {
    mkdir kept
    echo mine | tee kept/notes.txt >kept/seed-1.slrec
    expect_status 1 sightline-soak --bots 1 --duration 0.2s --max ticks=1 --out kept
    expect_equal "$(cd kept && echo *)" \
        'notes.txt report.html report.json seed-1-2.slrec seed-1.slrec server.log'
    start_server --map empty:16
    expect_status 0 sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --duration 0.2s \
        --out kept
    expect_equal "$(cd kept && echo *)" 'notes.txt report.html report.json seed-1.slrec'
    expect_equal "$(cat kept/notes.txt kept/seed-1.slrec)" $'mine\nmine'
    expect_json .ok kept/report.json
}

test_a_file_that_somebody_has_replaced_is_theirs() {
    expect_status 0 sightline-soak --bots 1 --duration 0.2s --out kept
    echo mine >kept/server.log
    expect_refusal 1 'server.log is not as a soak left it' sightline-soak --duration 1s --out kept
    expect_json .ok kept/report.json
    expect_status 0 "${QUICK[@]}" --out kept
    expect_equal "$(<kept/server.log)" mine
}

test_another_program_s_report_is_not_overwritten() {
    echo '{"mine": true}' >report.json
    expect_refusal 1 'report.json is not as a soak left it' "${QUICK[@]}" --out .
    expect_json .mine report.json
}

test_a_folder_without_its_list_is_known_by_its_report() {
    expect_status 0 sightline-soak --bots 1 --duration 0.2s --out kept
    rm -f kept/.sightline-soak
    expect_status 0 "${QUICK[@]}" --out kept
    expect_equal "$(echo kept/*)" 'kept/report.html kept/report.json'
}

test_a_run_that_cannot_start_leaves_no_old_pass() {
    expect_status 0 "${QUICK[@]}" --out kept
    expect_status 1 "${QUICK[@]}" --out kept --map missing.tmx
    expect_equal "$(ls kept)" ''
}

test_a_folder_serves_one_soak_at_a_time_and_outlives_a_killed_one() {
    background sightline-soak --virtual --bots 1 --mode range --budget 1m --seed 5 --out kept
    local soak_id=$!
    eventually test -e kept/seed-5.slrec
    expect_refusal 1 'another soak' "${QUICK[@]}" --out kept
    kill -KILL "$soak_id" && ! wait "$soak_id"
    expect_status 0 "${QUICK[@]}" --out kept
    expect_equal "$(echo kept/*)" 'kept/report.html kept/report.json'
}

test_a_folder_s_name_is_taken_as_it_is() {
    expect_status 1 sightline-soak --bots 1 --duration 0.2s --max ticks=1 --out '100%d'
    expect_status 0 sightline-server --check-recording '100%d/seed-1.slrec'
}

test_a_page_that_cannot_be_saved_is_refused_before_the_run() {
    local page
    touch plain
    for page in no/such/report.html plain/report.html . ''; do
        expect_refusal 1 "cannot write $page" "${QUICK[@]}" --html "$page"
    done
    expect_status 0 "${QUICK[@]}" --out new --html new/copy.html
    cmp new/copy.html new/report.html
}

test_a_page_that_is_lost_all_the_same_fails_the_report() {
    expect_status 1 "${QUICK[@]}" --html /dev/full --out kept --json
    expect_json '(.ok | not) and .failed_runs == 1 and .violations[0].invariant == "output_lost"' out
    cmp out kept/report.json
}

test_no_output_replaces_an_input() {
    cp "$PROJECT/server/maps/shipped/manor.tmx" vault.tmx
    echo '<tileset/>' >tiles.tsx
    ln -s vault.tmx link.html
    local page
    for page in vault.tmx ./vault.tmx link.html tiles.tsx; do
        expect_refusal 2 'the same file|the map uses' "${QUICK[@]}" --map vault.tmx --html "$page"
    done
    cmp vault.tmx "$PROJECT/server/maps/shipped/manor.tmx"
}

test_no_output_replaces_another() {
    local name
    for name in report.json server.log seed-1.slrec ../kept/report.json; do
        expect_refusal 2 'of --out' "${QUICK[@]}" --out kept --html "kept/$name"
    done
    expect_refusal 2 'where the soak prints' "${QUICK[@]}" --html out
}

run_tests "$@"
