#!/usr/bin/env bash
# Config files, clean and as people really save them.
source tests/e2e/lib/server.sh

write_clean() {
    cat >clean.ini <<'END'
[server]
name = Zoë's café
max-clients = 8
paused = yes
rotation = random:32 teams
rotation = empty:20
[tuning]
guard.fov = 100
END
}

check() {
    expect_status 0 sightline-server --check-config "$@"
}

# expect_error PATTERN LINE...
expect_error() {
    printf '%s\n' "${@:2}" >bad.ini
    expect_refusal 1 "bad\.ini:$1" sightline-server --check-config bad.ini
}

test_settings_are_printed_by_flag_name() {
    write_clean
    check clean.ini
    expect_json '(.name | endswith("s café")) and ."max-clients" == 8 and .paused and .port == 28715
        and .rotation == ["random:32 teams", "empty:20"] and .tune == ["guard.fov=100"]' out
}

test_the_bans_are_null_only_if_none_are_kept() {
    write_clean
    check clean.ini
    expect_equal "$(jq -r .bans out)" "$XDG_STATE_HOME/sightline/bans.txt"
    check clean.ini --bans ''
    expect_json 'has("bans") and .bans == null' out
}

test_every_way_of_saving_reads_like_the_clean_file() {
    write_clean
    check clean.ini && mv out expected
    mkdir 'my configs'
    { printf '\xef\xbb\xbf' && cat clean.ini; } >'my configs/bom.ini'
    sed 's/$/\r/' clean.ini >'my configs/crlf.ini'
    iconv -f UTF-8 -t UTF-16 'my configs/crlf.ini' >'my configs/notepad.ini'
    iconv -f UTF-8 -t UTF-16BE clean.ini >'my configs/big endian.ini'
    sed 's/^/ \t/; s/$/  /; s/ = /=/' clean.ini >'my configs/indented.ini'
    sed 's/server/ Server /; s/max-clients =/MAX_Clients:/; s/yes/True/; s/guard/GUARD/' \
        clean.ini >'my configs/case.ini'
    sed $'s/ = /\xc2\xa0=\xc2\xa0/' clean.ini >'my configs/pasted.ini'
    sed 's/$/ ; why/' clean.ini >'my configs/comments.ini'
    sed 's/= \(.*\)/= "\1" # why/' clean.ini >'my configs/quoted.ini'
    { printf '; %0300d port=9\n' 0 && head -c -1 clean.ini; } >'my configs/long.ini'
    local file
    for file in 'my configs'/*; do
        check "$file"
        cmp out expected || fail "$file reads differently"
    done
}

test_quotes_and_long_values_keep_every_character() {
    printf '[server]\nname = " a ; b # "c" "\nmotd = %0300d port=9\nwall-layer = Room #1;x\n' 0 >a.ini
    check a.ini
    expect_json '.name == " a ; b # \"c\" " and (.motd | length) == 307 and .port == 28715 and
        ."wall-layer" == "Room #1;x"' out
}

test_a_flag_beats_the_file() {
    write_clean
    run_console --config clean.ini --max-clients 3 --map empty:24 --tune guard.range=7 \
        <<<$'tune guard\nstatus json'
    expect_equal "$(grep -cE '^guard\.(fov=100|range=7) ' out)" 2
    sed -i '$!d' out
    expect_json '.max_clients == 3 and .map == "empty:24" and (.name | startswith("Zoë"))' out
}

test_the_rotation_is_played_in_turn() {
    write_clean
    expect_status 0 sightline-server --bind 127.0.0.1 --port 0 --config clean.ini --quit-on-eof \
        --bots 2 --events events --tune round.warmup=0 --tune round.length=1 \
        --tune round.results=0.5 <<<'step 250'
    expect_equal "$(jq -r 'select(.event == "round") | .mode' events | xargs)" \
        'teams deathmatch teams'
}

test_a_map_may_lie_beside_the_config() {
    mkdir party && cp "$PROJECT/server/maps/shipped/manor.tmx" 'party/our map.tmx'
    cp "$PROJECT/server/maps/shipped/tiles.tsx" party/
    printf '[server]\nrotation = our map.tmx teams\n' >party/server.ini
    expect_status 0 sightline-server --bind 127.0.0.1 --port 0 --config party/server.ini \
        --quit-on-eof <<<'status json'
    expect_json '.map == "party/our map.tmx" and .mode == "teams"' out
}

test_an_error_names_the_line_and_the_cure() {
    expect_error "3: .*did you mean 'port'" '[server]' '' 'prot = 1'
    expect_error '2: port: .*65535' '[server]' 'port = many'
    expect_error '2: .*guard\.fov' '[tuning]' 'guard.fob = 1'
    expect_error '2: .*under \[tuning\]' '[server]' 'guard.fov = 1'
    expect_error '1: .*\[server\]' 'port = 1'
    expect_error '2: unknown section' '[sever]' 'port = 1'
    expect_error '2: expected' '[server]' 'port 1' 'prot = 1'
    expect_error '2: .*quote' '[server]' 'name = "open'
    expect_error '2: .*UTF-8' '[server]' $'name = caf\xe9'
    expect_error '2: .*name itself' '[server]' 'config = bad.ini'
    expect_error '2: .*missing\.ini' '[server]' 'config = missing.ini'
    expect_error '2: send: .*command' '[server]' 'send = admin.sock'
    expect_error '3: .*only one' '[server]' 'print-tuning = yes' 'check-map = manor'
    expect_error '3: .*not both' '[server]' 'map = manor' 'rotation = manor'
    expect_refusal 1 'folder' sightline-server --check-config .
}

test_a_key_on_a_section_s_line_is_an_error() {
    local rest
    for rest in ' password = swordfish' 'password=swordfish' ' pasword: swordfish' \
        ' password swordfish' ', password = swordfish ; why' ' paused'; do
        expect_error '2: .*line of its own' '' "[server]$rest"
        expect_no_match swordfish err
    done
    expect_error '1: .*line of its own' '[tuning] guard.fov = 100'
}

test_other_text_on_a_section_s_line_loses_nothing() {
    printf '%s\n' '[server] ; bots = 9' 'bots = 2' '[tuning]# guard.fov = 9' $'\f' \
        '[server] for Fridays' '[server]:' '[server] ====' 'max-clients = 9' >a.ini
    check a.ini
    expect_json '.bots == 2 and ."max-clients" == 9 and .tune == []' out
    expect_equal "$(grep -o 'a\.ini:[0-9]*' err)" a.ini:5
}

test_a_line_is_read_whole_wherever_its_parts_fall() {
    printf '[server]\nmotd = %0300d\nbots%300s= 3\n[tuning%300s]\nguard.fov = 9\n' 0 '' '' >a.ini
    check a.ini
    expect_json '(.motd | length) == 300 and .bots == 3 and .tune == ["guard.fov=9"]' out
}

test_every_flag_is_a_key() {
    local flag
    for flag in $(sightline-server --help | sed -En 's/^  --([a-z-]+).*/\1/p'); do
        printf '[server]\n%s = 1\n' "$flag" >a.ini
        sightline-server --check-config a.ini >/dev/null 2>err || true
        [[ $flag == help || $flag == version ]] || expect_no_match 'unknown key|command line' err
    done
}

test_a_file_may_read_another() {
    mkdir party
    printf '[server]\nname = Base\nbots = 2\nmax-clients = 5\n' >party/base.ini
    printf '[server]\nmax-clients = 9\nconfig = base.ini\nbots = 3\n' >party/a.ini
    check party/a.ini
    expect_json '.name == "Base" and .bots == 3 and ."max-clients" == 5' out
    expect_equal "$(<err)" ''
    printf '[server]\ncheck-config = party/a.ini\n' >b.ini
    expect_status 0 sightline-server --config b.ini
    expect_json '.name == "Base" and .bots == 3' out
    echo 'prot = 1' >>party/base.ini
    expect_refusal 1 'error: party/base\.ini:5: ' sightline-server --config b.ini
}

test_a_file_may_name_an_action_and_a_flag_replaces_it() {
    printf '[server]\ncheck-map = empty:20\njson = yes\npicture = map.svg\n' >a.ini
    check a.ini
    expect_json '."check-map" == "empty:20" and .json and .picture == "map.svg"' out
    [[ ! -e map.svg ]]
    expect_status 0 sightline-server --config a.ini
    expect_json '.width == 20' out
    expect_match '<svg' map.svg
    expect_status 0 sightline-server --config a.ini --print-tuning
    expect_json 'has("guard.fov")' out
}

test_a_file_may_send_a_command_but_checking_it_sends_nothing() {
    server='my own' start_server --map empty:16 --paused
    printf '[server]\nsend = "my own.sock" step 7\n' >a.ini
    check a.ini
    expect_json '.send == "\"my own.sock\" step 7"' out
    expect_status 0 sightline-server --config a.ini
    expect_status 0 sightline-server --config a.ini --send 'my own.sock' status json
    expect_json '.tick == 7' out
}

test_a_password_is_never_printed() {
    printf '[server]\npassword = "hunter2 ; #"\n' >a.ini
    check a.ini
    expect_json '.password == "********"' out
    run_console --config a.ini --events events <<<$'status\nstatus json'
    expect_match 'with a password' err
    cat out err events >all
    expect_error '2: password: .*quotes' '[server]' 'password = hunter2 ;x' && cat err >>all
    expect_error '2: expected' '[server]' 'password hunter2' && cat err >>all
    expect_no_match hunter2 all
}

test_the_environment_s_password_is_the_last_resort() {
    SIGHTLINE_PASSWORD=hunter2 run_console <<<'status json'
    expect_json '.locked' out
    SIGHTLINE_PASSWORD=hunter2 run_console --password '' <<<'status json'
    expect_json '.locked == false' out
}

test_the_example_is_valid_with_every_line_in_use() {
    sed 's/^;//' "$PROJECT/server/packaging/server.ini" >example.ini
    check example.ini
    [[ ! -s err ]]
    expect_json '.bots == 4 and (.rotation | length) == 3 and (.tune | length) == 2' out
}

test_a_misplaced_password_is_explained_and_never_shown() {
    printf '[server]\npassword hunter2==\n' >a.ini
    expect_refusal 1 "a.ini:2: 'password' needs an =" sightline-server --check-config a.ini
    expect_no_match hunter2 err
    printf '[tuning]\npassword = hunter2\n' >a.ini
    expect_refusal 1 "a.ini:2: 'password' belongs under .server." sightline-server --check-config a.ini
}

run_tests "$@"
