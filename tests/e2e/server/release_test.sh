#!/usr/bin/env bash
# The config, bans and map that a release kept, which every later server must read whole.
source tests/e2e/lib/server.sh

copy_release() {
    cp "$PROJECT"/tests/release/0.1/{server.ini,bans.txt,yard.tmx} .
}

test_the_config_gives_every_value() {
    copy_release
    expect_status 0 sightline-server --check-config server.ini
    expect_equal "$(<err)" ''
    expect_json '.name == "Friday night" and .motd == "Pizza at eight; be kind"
        and .bind == "127.0.0.1" and .port == 28716 and ."max-clients" == 12
        and ."max-per-address" == 3 and ."no-spectators" and ."no-votes" and .mode == "deathmatch"
        and (.rotation[0] | endswith("yard.tmx heist")) and .rotation[1] == "random:48 teams"
        and (.seed | tostring) == "99" and .enemies == 8 and ."wall-layer" == "walls"
        and .bots == 4 and .skill == "hard" and .brain == "killer" and .http == "127.0.0.1:9715"
        and (.control | endswith("admin.sock")) and (.bans | endswith("bans.txt"))
        and (.events | endswith("events.jsonl")) and (.record | endswith("friday.slrec"))
        and .tune == ["round.length=240", "guard.range=12"]' out
}

test_the_config_hosts_with_its_password_and_bans() {
    copy_release
    start_server --config server.ini --http 127.0.0.1:0
    admin password >out
    expect_json '.password == "correct horse"' out
    admin bans >out
    expect_match '192\.0\.2\.7.*Mallory' out
    status_is '.map == "yard.tmx" and .mode == "heist"'
}

test_the_map_has_all_that_was_drawn() {
    copy_release
    expect_status 0 sightline-server --check-map yard.tmx --json
    expect_json '.width == 32 and .height == 16 and .wall_tiles == 2 * 32 + 2 * 14 + 10
        and .low_wall_tiles == 5 and .spawns == 1 and .treasures == 1 and .exits == 1
        and .creatures == 4 and .warnings == [] and .errors == []' out
}

run_tests "$@"
