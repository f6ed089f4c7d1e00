#!/usr/bin/env bash
# Maps against Tiled itself, which must be installed.
source tests/e2e/lib/harness.sh
export QT_QPA_PLATFORM=offscreen

# draw MAP: leaves MAP.svg, which holds every wall, object and route that the game took from it.
draw() {
    expect_status 0 sightline-server --check-map "$1" --picture "$1.svg" --json
}

# expect_same_once_exported MAP: with templates detached, in both of Tiled's formats.
expect_same_once_exported() {
    local format
    draw "$1"
    for format in tmx json; do
        expect_status 0 tiled --detach-templates --export-map "$format" "$1" "exported.$format"
        draw "exported.$format"
        diff "$1.svg" "exported.$format.svg" || fail "Tiled's $format is another map"
    done
}

test_the_manuals_sample_opens_in_tiled() {
    sed -n '/^<map /,/^<\/map>/p' "$PROJECT/docs/maps.md" >vault.tmx
    expect_same_once_exported vault.tmx
    expect_json '.warnings == [] and .wall_tiles == 60 and .modes[0] == "heist"' out
}

test_instances_override_templates_as_in_tiled() {
    echo '<template><object type="guard" name="Bert" rotation="90">
        <polygon points="0,0 20,0 20,20"/></object></template>' >guard.tx
    echo '<template><object type="crate" width="20" height="10" rotation="30"/></template>' >crate.tx
    echo '<template><object type="exit" width="30" height="20"><ellipse/></object></template>' >exit.tx
    cat >yard.tmx <<'MAP'
<map orientation="orthogonal" width="30" height="30" tilewidth="10" tileheight="10">
 <objectgroup name="walls"><object x="0" y="100" width="50" height="10"/></objectgroup>
 <objectgroup>
  <object type="spawn" x="15" y="15"/>
  <object template="guard.tx" x="200" y="200"><polyline points="0,0 50,0"/></object>
  <object template="guard.tx" x="250" y="200" name="" rotation="0"/>
  <object template="guard.tx" x="250" y="100" type="troll"><point/></object>
  <object template="crate.tx" x="100" y="50" height="30"/>
  <object template="crate.tx" x="150" y="50" width="10" height="30"/>
  <object template="exit.tx" x="50" y="50" width="20" height="40"/>
  <object template="exit.tx" x="50" y="150"><polygon points="0,0 40,0 0,40"/></object>
 </objectgroup>
</map>
MAP
    expect_same_once_exported yard.tmx
}

# The middle of what is white in a picture of 160 by 160 pixels, in tiles.
middle_of_white() {
    tail -c $((160 * 160 * 3)) "$1" | od -An -v -tu1 -w3 | awk '
        $1 > 127 { x += (NR - 1) % 160 + 0.5; y += int((NR - 1) / 160) + 0.5; n++ }
        END { printf "(%.1f, %.1f)", x / n / 10, y / n / 10 }'
}

test_a_tile_object_stands_where_tiled_draws_it() {
    local alignment attributes
    { printf 'P6 10 10 255\n' && head -c 300 /dev/zero | tr '\0' '\377'; } >white.ppm
    while read -r alignment attributes; do
        cat >yard.tmx <<MAP
<map orientation="orthogonal" width="16" height="16" tilewidth="10" tileheight="10">
 <tileset firstgid="1" name="white" tilewidth="10" tileheight="10" objectalignment="$alignment">
  <tileoffset x="20" y="10"/><image source="white.ppm" width="10" height="10"/>
 </tileset>
 <layer name="walls" width="16" height="16">
  <data encoding="csv">$(printf '0,%.0s' {1..255})0</data>
 </layer>
 <objectgroup><object type="crate" x="80" y="80" $attributes/></objectgroup>
</map>
MAP
        expect_status 0 tmxrasterizer yard.tmx yard.ppm
        draw yard.tmx
        expect_equal "$(grep -o 'crate at [^<]*' yard.tmx.svg)" "crate at $(middle_of_white yard.ppm)"
    done <<'CASES'
unspecified gid="1" width="10" height="10"
unspecified gid="2147483649" width="20" height="10"
center gid="1073741825" width="20" height="30" rotation="90"
topright gid="1" rotation="180"
CASES
}

run_tests "$@"
