#!/usr/bin/env bash
# What a path means, and that no output lands on a file that is in use.
source tests/e2e/lib/server.sh

host() {
    sightline-server --bind 127.0.0.1 --port 0 --quit-on-eof "$@"
}

# A map with a tileset and a template.
copy_vault() {
    cp "$PROJECT/server/maps/shipped/tiles.tsx" .
    echo '<template><object type="bush" width="16" height="16"/></template>' >bush.tx
    sed 's|</map>|<objectgroup><object id="999" template="bush.tx" x="64" y="64"/></objectgroup>&|' \
        "$PROJECT/server/maps/shipped/manor.tmx" >vault.tmx
}

test_a_tilde_is_the_home_folder_in_every_path() {
    export HOME="$PWD/my home"
    mkdir "$HOME" && (cd "$HOME" && copy_vault)
    printf '%s\n' '[server]' 'bans = ~/bans.txt' 'events = ~/events' 'record = ~/a.slrec' \
        'rotation = "~/vault.tmx" teams' >"$HOME/base.ini"
    printf '[server]\nconfig = ~/base.ini\n' >"$HOME/a.ini"
    background sightline-server --bind 127.0.0.1 --port 0 --config=~/a.ini --control=~/a.sock \
        2>server.log
    server_id=$!
    server=$HOME/a eventually server_answers
    printf '[server]\nsend = ~/a.sock ban 192.0.2.7\n' >send.ini
    expect_status 0 sightline-server --config send.ini
    expect_status 0 sightline-server --send=~/a.sock step
    stop_server
    expect_match '192\.0\.2\.7' "$HOME/bans.txt"
    expect_match 'my home/vault\.tmx' server.log
    expect_status 0 sightline-server --check-recording=~/a.slrec
    expect_status 0 sightline-server --check-map=~/vault.tmx --picture=~/a.svg
    expect_status 0 sightline-soak --virtual --duration 0.1s --map=~/vault.tmx --html=~/a.html
    [[ -f $HOME/events && -s $HOME/a.svg && -s $HOME/a.html && ! -e ./~ ]]
}

test_a_tilde_is_plain_in_other_text() {
    printf '[server]\nname = ~/x\nevents = ~x\n' >a.ini
    expect_status 0 sightline-server --check-config a.ini
    expect_json '.name == "~/x" and .events == "~x"' out
}

test_bans_that_were_kept_in_a_folder_named_tilde_still_hold() {
    mkdir ./~ && echo '192.0.2.7 Mallory' >./~/bans.txt
    run_console --bans=~/bans.txt <<<bans
    expect_match Mallory out
}

test_a_picture_replaces_no_input() {
    copy_vault
    printf '[server]\nconfig = base.ini\n' >a.ini
    printf '[server]\nbans = bans.txt\n' >base.ini
    echo '192.0.2.7' >bans.txt
    ln -s vault.tmx soft.svg && ln vault.tmx hard.svg
    local inputs=(vault.tmx tiles.tsx bush.tx a.ini base.ini bans.txt) picture
    cksum "${inputs[@]}" >before
    for picture in "${inputs[@]}" "$PWD/./vault.tmx" soft.svg hard.svg; do
        expect_refusal 1 'cannot write the picture' \
            sightline-server --config a.ini --check-map vault.tmx --picture "$picture"
    done
    cksum "${inputs[@]}" | cmp - before
    echo old >a.svg
    expect_status 0 sightline-server --check-map vault.tmx --picture a.svg
    expect_match '<svg' a.svg
}

test_a_server_writes_into_no_input() {
    copy_vault
    echo '; Nothing yet.' >a.ini
    echo step >script
    local inputs=(vault.tmx tiles.tsx bush.tx a.ini script) events
    cksum "${inputs[@]}" >before
    for events in "${inputs[@]}"; do
        expect_refusal 1 'cannot write the event log' \
            host --config a.ini --rotation empty:16 --rotation vault.tmx --events "$events" <script
    done
    expect_refusal 1 'ban list to a\.ini: that is the config' host --config a.ini --bans a.ini
    expect_status 0 host --map vault.tmx --record vault.tmx
    cksum "${inputs[@]}" | cmp - before
}

test_two_outputs_never_share_a_file() {
    ln -s new link && ln -s . here
    expect_refusal 1 'that is the ban list' host --bans new --events link
    expect_refusal 1 'that is the ban list' host --bans new --record here/new
    expect_refusal 1 'that is the ban list' host --bans new --control ./new
    expect_refusal 1 'that is the event log' host --events link --record new
    [[ ! -e new ]]
}

test_the_soak_s_report_replaces_no_map() {
    copy_vault
    ln vault.tmx report.html
    expect_refusal 2 'vault\.tmx' \
        sightline-soak --virtual --duration 0.1s --map vault.tmx --html report.html
    expect_match '<map' report.html
}

run_tests "$@"
