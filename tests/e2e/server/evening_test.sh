#!/usr/bin/env bash
# Running an evening without a restart: settings, moderation, results, and admin from afar.
source tests/e2e/lib/server.sh

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
readonly SHORT=(--tune round.warmup=0 --tune round.results=1)

# join NAME [OPTION]...: leaves the client's id in `guest`, and its output in NAME.log.
join() {
    background sightline "127.0.0.1:$server_port" --size 640x360 --autopilot --name "$@" &>"$1.log"
    guest=$!
    eventually status_is "any(.players[]; .name == \"$1\")"
}

visit() {
    sightline "127.0.0.1:$server_port" --size 640x360 --frames 1 "$@"
}

from_afar() {
    sightline-server --send "127.0.0.1:$server_port" "$@"
}

# has_results N: plays on until there are as many.
has_results() {
    admin step 20 >/dev/null
    admin results json | jq -e ".rounds | length >= $1" >/dev/null
}

test_a_tournament_runs_on_one_process() {
    printf '%s\n' '[server]' 'name = Heats' 'password = first' 'mode = deathmatch' 'bots = 4' \
        'rotation = manor' 'rotation = crypt' 'rotation = docks teams' 'no-votes = yes' >good.ini
    cp good.ini server.ini
    start_server --config server.ini --events events --seed 1 --paused "${SHORT[@]}" \
        --tune round.length=20

    join Pest --password first
    admin step 30 >/dev/null
    admin mute pe spamming >out
    expect_match '^muted Pest$' out
    status_is '.players[] | select(.name == "Pest").muted'
    admin ban pest for 3s cool off >/dev/null
    eventually has_ended "$guest"
    expect_match 'banned from the server: cool off, until 2' Pest.log
    expect_refusal 1 banned visit --password first
    eventually visit --password first 2>/dev/null
    admin bans >out
    expect_match 'nobody is banned' out
    eventually has_results 1

    admin set password 'second one' >/dev/null
    expect_refusal 1 password visit --password first
    expect_status 0 visit --password 'second one'

    printf '%s\n' 'name = Broken' 'bots = many' | cat good.ini - >server.ini
    expect_status 1 admin reload
    expect_match '^error: server.ini:11' out
    printf '%s\n' 'name = Broken' 'rotation = missing.tmx' | cat good.ini - >server.ini
    expect_status 1 admin reload
    status_is '.name == "Heats"'
    sed 's/Heats/Final/; $a http = 127.0.0.1:0' good.ini >server.ini
    kill -HUP "$server_id"
    eventually grep -q 'needs a restart: http' server.log
    expect_match 'changed: name' server.log
    status_is '.name == "Final"'
    eventually has_results 2

    admin next >/dev/null
    admin record start final.slrec >/dev/null
    eventually has_results 3
    admin record stop >/dev/null
    sightline-server --check-recording final.slrec --json >out
    expect_json '.truncated == false and .maps == ["docks"] and (.players | length == 4) and
        (.results | map(.mode)) == ["teams"] and (now - (.date | fromdate) < 600)' out

    admin results json >table
    stop_server
    expect_json '(.rounds | map(.map)) == ["manor", "crypt", "docks"] and
        any(.rounds[0].left[]; .name == "Pest") and (.rounds[2].teams | keys) == ["blue", "orange"]
        and all(.rounds[]; .duration_s > 0) and
        all(.rounds[].players[]; .kills == .player_kills + .creature_kills) and
        ([.standings[].score] | add) == ([.rounds[] | .players[], .left[] | .score] | add)' table
    expect_equal "$(jq -c '.rounds[]' table)" \
        "$(jq -c 'select(.event == "result") | del(.time, .tick, .event, .server)' events)"
    expect_equal "$(jq '[.standings[].player_kills] | add' table)" "$(jq -s 'map(select(
        .event == "kill" and .subject.kind == "player" and .actor.kind == "player" and
        .actor != .subject)) | length' events)"
    expect_equal "$(jq -rs 'first, last | .event, .server' events | xargs)" 'start Heats stop Final'
    expect_match '"command": ?"set password \*+"' events
    expect_no_match 'second one' events
}

test_who_is_a_name_an_id_or_a_start_that_only_one_name_has() {
    start_server --map empty:32 --mode teams --spectator-delay 0
    join Anna
    local anna=$guest
    join 'Ann Lee'
    expect_status 1 admin kick an
    expect_match 'several names start with an: Anna, Ann Lee' out
    admin team 2 blue >/dev/null
    admin team ANNA blue >/dev/null
    status_is 'all(.players[]; .team == "blue")'
    admin spectate '#1' >/dev/null
    eventually status_is '(.players | length == 1) and .spectators[0].name == "Anna"'
    admin kick ann lee mind your language >/dev/null
    eventually has_ended "$guest"
    expect_match 'kicked you from the match: mind your language' 'Ann Lee.log'
    expect_status 1 admin kick Ann Lee
    ! has_ended "$anna" || fail "the spectator was dropped"
}

test_a_subnet_s_ban_and_its_expiry_outlast_a_restart() {
    printf '%s\n' '10.1.1.1 until=2000-01-01T00:00:00Z' '127.0.0.1,until=2000-01-01T00:00:00Z' >bans
    start_server --map empty:16 --bans bans
    expect_status 0 visit
    admin ban 127.0.0.9/24 for 2h >/dev/null
    local bad
    for bad in '10.0.0.0/33' '10.0.0.0/0' '10.0.0.1 for 2x' '10.0.0.1 for' '10.0.0.1 for 2 h'; do
        expect_status 1 admin ban "$bad"
    done
    stop_server
    start_server --map empty:16 --bans bans
    expect_equal "$(admin bans | cut -c 1-20 | xargs)" '10.1.1.1 until=2000- 127.0.0.0/24,until=2'
    expect_refusal 1 banned visit
    admin unban 127.0.0.0/24 >/dev/null
    expect_status 0 visit
}

test_unban_lifts_only_what_it_names() {
    printf '%s\n' 10.0.0.0/8 10.0.0.0/24 10.0.0.0 >bans
    start_server --map empty:16 --bans bans
    expect_status 1 admin unban 10.0.0.0/30
    admin unban 10.0.0.0/24 >/dev/null
    expect_equal "$(xargs <bans)" '10.0.0.0/8 10.0.0.0'
}

test_a_name_cannot_stand_for_another_player_s_id() {
    start_server --map empty:32
    join Bob
    join '#1'
    admin kick '#1' >/dev/null
    eventually status_is '[.players[].name] == ["#1"]'
}

test_reload_tries_again_what_it_could_not_apply() {
    printf '%s\n' '[server]' 'max-clients = 8' >server.ini
    start_server --map empty:16 --config server.ini
    printf '%s\n' '[server]' 'max-clients = 200' >server.ini
    for _ in 1 2; do
        admin reload >out
        expect_match 'needs a restart: max-clients' out
    done
}

test_set_changes_what_can_change_and_names_what_cannot() {
    start_server --map manor --max-clients 1 --paused
    join One
    expect_refusal 1 full visit
    admin set max-clients 2 >/dev/null
    expect_status 0 visit
    admin set name '"Late  night"' >/dev/null
    status_is '.name == "Late  night" and .max_clients == 2'
    local bad
    for bad in 'set max-clients 900' 'set port 1' 'set skill godlike' 'set name' reload \
        'rotation crypt missing.tmx' 'record stop'; do
        expect_status 1 admin "$bad"
    done
    expect_equal "$(admin rotation)" manor
    admin rotation crypt docks teams >/dev/null
    admin next >/dev/null
    status_is '.map == "crypt"'
    expect_equal "$(admin rotation | paste -sd ,)" 'docks teams,crypt'
}

test_a_spreadsheet_takes_a_name_as_text() {
    start_server --map empty:32 --mode deathmatch --bots 2 "${SHORT[@]}"
    join '=1,2;@x'
    eventually status_is '.phase == "play"'
    admin restart >/dev/null
    admin results csv >out
    expect_match "^total,.*,\"'=1,2;'@x\",0," out
    admin results >out
    expect_match '^Round 1: deathmatch on .*cut short' out
}

test_drain_finishes_the_round_and_takes_nobody_new() {
    start_server --mode deathmatch --bots 2 --events events --paused "${SHORT[@]}" \
        --tune round.length=2
    admin step 10 >/dev/null
    admin drain >/dev/null
    expect_refusal 1 'closing after this round' visit
    admin resume >/dev/null
    wait "$server_id" || fail "the server exited with $?"
    expect_equal "$(jq 'select(.event == "result").cut_short' events)" false
}

test_drain_ends_with_a_round_that_is_cut_short() {
    start_server --mode deathmatch --bots 2 --paused "${SHORT[@]}"
    admin step 10 >/dev/null
    admin drain >/dev/null
    admin restart >/dev/null
    admin resume &>/dev/null || true
    eventually has_ended "$server_id"
}

test_commands_from_afar_need_the_admin_password_and_name_no_file() {
    start_server --map empty:16 --password door --events events
    export SIGHTLINE_PASSWORD=door
    expect_refusal 1 'no admin password' from_afar --admin-password key status
    admin set admin-password key >/dev/null
    expect_refusal 1 'password is wrong' from_afar --admin-password door pause
    expect_status 1 from_afar --admin-password key 'step 3601'
    status_is '.paused == false'
    export SIGHTLINE_ADMIN_PASSWORD=key
    expect_status 0 from_afar map crypt
    expect_status 0 from_afar status json
    expect_json '.map == "crypt" and .players == []' out
    expect_equal "$(from_afar tune)" "$(admin tune)"
    local command
    for command in 'exec events' 'map ./x.tmx' 'record start x' 'rotation manor x.tmx' \
        'set map x.tmx' 'set admin-password mine'; do
        expect_status 1 from_afar "$command"
        expect_match 'from afar' out
    done
    jq -c 'select(.command == "map crypt")' events >out
    expect_json '.event == "admin" and (.address | startswith("127.0.0.1:"))' out
    expect_status 0 from_afar quit
    wait "$server_id" || fail "the server exited with $?"
}

test_a_terminal_has_history_and_completion_and_keeps_the_typed_line() {
    mkfifo keys
    exec 3<>keys
    TERM=xterm background script -qefc \
        'stty -g >before; sightline-server --bind 127.0.0.1 --port 0 --map empty:16 \
            --control server.sock && stty -g >after' \
        screen.log <keys >/dev/null
    server_id=$!
    eventually server_answers
    printf 'say caf\303\251' >&3
    eventually grep -q 'say café' screen.log
    admin say meanwhile >/dev/null
    eventually grep -qzP 'meanwhile\s+> say caf' screen.log
    printf ' time\n\033[A again\nqui\t\n' >&3
    wait "$server_id" || fail "the server exited with $?"
    expect_match 'announced: café time again' screen.log
    cmp before after
}

run_tests "$@"
