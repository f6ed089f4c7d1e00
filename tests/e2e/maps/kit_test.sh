#!/usr/bin/env bash
# A map maker's day: a new project, Tiled itself, the check and its picture, and --watch.
source tests/e2e/lib/server.sh
export QT_QPA_PLATFORM=offscreen

# add MAP XML: saves as Tiled does, by putting a new file in the old one's place.
add() {
    sed -i "s|</objectgroup>|$2&|" "$1"
}

test_tiled_exports_the_new_map_and_it_passes_the_strict_check() {
    local format
    expect_status 0 sightline-server --new-map vault
    expect_status 0 sightline-server --check-map vault/map.tmx --strict --picture drawn.svg
    expect_match '^  title: My first heist$' out
    for format in tmx json; do
        expect_status 0 tiled --detach-templates --export-map "$format" vault/map.tmx "out.$format"
        expect_status 0 sightline-server --check-map "out.$format" --strict --json --picture out.svg
        expect_json '.modes[0] == "heist" and .title == "My first heist" and .creatures == 1' out
        diff drawn.svg out.svg || fail "Tiled's $format is another map"
    done
    expect_status 0 tmxrasterizer vault/map.tmx map.png
    expect_equal "$(convert map.png -format '%[hex:p{16,16}]' info: | cut -c 1-6)" 8A94AD
}

test_every_class_has_a_template_that_tiled_and_the_game_both_take() {
    local class classes template
    sightline-server --new-map vault >/dev/null
    cp vault/map.tmx vault/one.tmx
    add vault/one.tmx '<object type="zzz" x="300" y="48"/>'
    classes=$(sightline-server --check-map vault/one.tmx | sed -n 's/.*the classes are //p' | tr -d ,)
    [[ $classes == *rampart* ]] || fail "no list of classes: $classes"
    expect_equal "$(jq -r '[.propertyTypes[] | select(.type == "class").name] | join(" ")' \
        vault/sightline.tiled-project)" "$classes"
    expect_equal "$(sed -n 's/ <objecttype name="\([a-z]*\).*/\1/p' vault/objecttypes.xml | xargs)" \
        "$classes"
    for class in $classes; do
        [[ -f vault/templates/$class.tx ]] || fail "no template for $class"
    done
    {
        echo '<map orientation="orthogonal" width="1024" height="30" tilewidth="32" tileheight="32">'
        echo '<objectgroup name="walls"/><objectgroup>'
        local x=0
        for template in vault/templates/*.tx; do
            echo "<object template=\"${template#vault/}\" x=\"$((x += 960))\" y=\"320\"/>"
        done
        echo '</objectgroup></map>'
    } >vault/all.tmx
    expect_status 0 sightline-server --check-map vault/all.tmx --strict --picture drawn.svg
    expect_status 0 tiled --detach-templates --export-map json vault/all.tmx vault/all.json
    expect_status 0 sightline-server --check-map vault/all.json --strict --picture out.svg
    diff drawn.svg out.svg || fail "Tiled reads a template another way"
}

test_a_new_map_overwrites_nothing() {
    mkdir -p vault/templates
    echo mine >vault/templates/guard.tx
    expect_refusal 1 'vault/templates/guard.tx exists' sightline-server --new-map vault
    expect_equal "$(find vault -type f) $(cat vault/templates/guard.tx)" 'vault/templates/guard.tx mine'
    mkdir blocked && touch blocked/templates
    expect_refusal 1 'cannot write blocked/templates/' sightline-server --new-map blocked
    expect_equal "$(find blocked -type f)" blocked/templates
}

test_strict_fails_on_a_warning_and_the_picture_marks_it() {
    sightline-server --new-map vault >/dev/null
    add vault/map.tmx '<object template="templates/spawn.tx" x="560" y="80"/>'
    expect_status 0 sightline-server --check-map vault/map.tmx
    expect_status 1 sightline-server --check-map vault/map.tmx --strict --picture map.svg
    expect_match '^warning: spawn at \(17.5, 2.5\) is in sight of guard' out
    expect_match "class='problem'><title>spawn at [^<]*</title><circle cx='17.50' cy='2.50'" map.svg
    expect_refusal 2 'goes with --check-map' sightline-server --strict
}

test_every_shipped_map_passes_the_strict_check() {
    local file
    for file in "$PROJECT"/server/maps/shipped/*.tmx; do
        expect_status 0 sightline-server --check-map "$(basename "$file" .tmx)" --strict
    done
}

test_the_heat_map_shows_every_sighting_and_fall() {
    local kind
    sightline-server --new-map vault >/dev/null
    expect_status 0 sightline-server --check-map vault/map.tmx --mode deathmatch --heat 2 --seed 1 \
        --tune round.length=60 --json --picture map.svg
    expect_json '.heat | .rounds == 2 and .seen > 0 and .fell > 0' out
    for kind in seen fell; do
        expect_equal "$(sed -n "s/^<g><title>$kind: \([0-9]*\).*/\1/p" map.svg | jq -s add)" \
            "$(jq ".heat.$kind" out)"
    done
    expect_refusal 1 'range mode has none' sightline-server --check-map range --heat 1
}

test_bots_win_the_new_map() {
    sightline-server --new-map vault >/dev/null
    expect_status 0 sightline-soak --virtual --loss 0 --seed 1 --rounds 1 --bots 3 --mode heist \
        --map vault/map.tmx --json
    expect_json '.rounds_won == 1' out
}

in_play() {
    admin dump | jq -e --arg name "$1" 'any(.entities[]; .name == $name)' >/dev/null
}

test_a_save_is_in_play_within_a_second_and_a_broken_one_is_told() {
    local start
    sightline-server --new-map vault >/dev/null
    start_server --map "$PWD/vault/map.tmx" --watch
    background sightline-soak --connect "127.0.0.1:$server_port" --bots 1 --duration 2m &>soak.log
    eventually status_is '.players | length == 1'

    start=${EPOCHREALTIME//[.,]/}
    add vault/map.tmx '<object template="templates/marker.tx" name="first" x="300" y="48"/>'
    eventually in_play first
    ((${EPOCHREALTIME//[.,]/} - start < 1000000)) || fail "the edit took over a second"

    cp vault/map.tmx good.tmx
    head -c 900 good.tmx >vault/map.tmx
    eventually grep -q 'announced: Not reloaded: map.tmx:[0-9]' server.log
    grep -v exit.tx good.tmx >vault/map.tmx
    eventually grep -q 'announced: Not reloaded: .*lacks an exit' server.log
    in_play first || fail "the old map is gone"

    rm vault/map.tmx
    eventually grep -q 'announced: Not reloaded: .*[Nn]o such file' server.log
    sed 's/ name="first"//' good.tmx >vault/map.tmx
    eventually has_reloaded 2
    sed -i 's/type="marker"/& name="second"/' vault/templates/marker.tx
    eventually in_play second

    status_is '.mode == "heist" and (.players | length == 1)' || fail "the match has changed"
    expect_no_match 'left:' server.log
    stop_server
}

test_the_editor_opens_the_project_and_its_save_is_played() {
    # The editor asks its makers for news, so it gets no network.
    unshare --map-root-user --net true 2>/dev/null || skip 'this user may not make namespaces'
    sightline-server --new-map vault >/dev/null
    mkdir -p "$XDG_CONFIG_HOME/tiled/extensions"
    cat >"$XDG_CONFIG_HOME/tiled/extensions/edit.js" <<'SCRIPT'
tiled.activeAssetChanged.connect(function (map) {
    if (!map || !map.isTileMap) return;
    var guard = map.layerAt(3).objects.filter(function (o) { return o.type == "guard"; })[0];
    guard.name = "frozen=" + guard.resolvedProperty("frozen");
    tiled.trigger("Save");
});
SCRIPT
    start_server --map vault/map.tmx --watch --bots 1
    background unshare --map-root-user --net tiled vault/sightline.tiled-project &>tiled.log
    eventually in_play frozen=false
    expect_status 0 sightline-server --check-map vault/map.tmx --strict
}

test_a_default_that_is_edited_in_the_object_types_counts() {
    sightline-server --new-map vault >/dev/null
    sed -i '/name="door"/,/objecttype>/s/default="none"/default="red"/' vault/objecttypes.xml
    expect_status 1 sightline-server --check-map vault/map.tmx --strict
    expect_match 'has a red lock' out
}

has_reloaded() {
    (($(grep -c 'announced: Reloaded map.tmx' server.log) == $1))
}

test_watch_follows_the_map_in_play() {
    sightline-server --new-map vault >/dev/null
    start_server --map manor --watch --bots 1
    expect_match 'nothing to watch while manor' server.log
    admin map vault/map.tmx >/dev/null
    eventually grep -q 'watching vault/map.tmx' server.log
    add vault/map.tmx '<object type="marker" name="first" x="300" y="48"/>'
    eventually in_play first
}

run_tests "$@"
