#include <sys/stat.h>

#include "tests/unit/mapload/fixture.h"

TEST(class_or_type_in_any_case_places_an_object_at_its_centre)
{
    load(TMX_OBJECTS("<object class='Treasure' x='10' y='10' width='10' height='20'/>"
                     "<object type=' TROLL ' x='30' y='20' rotation='90'><point/></object>"
                     "<object type='exit' x='5' y='5'/>"));
    assert_no_notes(&warnings);
    assert_int_equal(map->object_count, 3);
    assert_int_equal(map->objects[0].role, MAP_TREASURE);
    assert_vec2(map->objects[0].position, 1.5, 2, 0);
    assert_true(map_object_is(&map->objects[1], KIND_TROLL));
    assert_near(map->objects[1].facing_deg, 90, 1e-4);
    assert_vec2(map->objects[2].size, 2, 2, 0);
}

TEST(a_turned_crate_keeps_its_size_and_an_exit_on_its_side_is_upright)
{
    load(TMX_OBJECTS("<object type='crate' x='20' y='10' width='20' height='10' rotation='30'/>"
                     "<object type='exit' x='20' y='10' width='20' height='10' rotation='90'/>"));
    /* The centre is (1, 0.5) turned by 30 degrees, from (2, 1). */
    assert_vec2(map->objects[0].position, 2 + 0.866025 - 0.25, 1 + 0.5 + 0.433013, 1e-5);
    assert_vec2(map->objects[0].size, 2, 1, 1e-5);
    assert_near(map->objects[0].facing_deg, 30, 1e-3);
    assert_vec2(map->objects[1].position, 1.5, 2, 1e-5);
    assert_vec2(map->objects[1].size, 1, 2, 1e-5);
}

TEST(a_polyline_goes_there_and_back_and_a_polygon_loops)
{
    load(TMX(NO_WALLS "<group offsetx='10'><objectgroup offsety='5'>"
                      "<object type='guard' x='10' y='0' rotation='90'>"
                      "<polyline points='5,0 25,0'/></object></objectgroup></group>"));
    assert_false(map->objects[0].route_loops);
    assert_vec2(map->objects[0].position, 2, 1, 1e-6);
    assert_vec2(map_route_point(map, &map->objects[0], 1), 2, 3, 1e-6);

    load(JSON_OBJECTS("{'type':'squad','x':10,'y':10.5,"
                      "'polygon':[{'x':0,'y':0},{'x':20,'y':0},{'x':20,'y':10}]}"));
    assert_int_equal(map->objects[0].role, MAP_SQUAD);
    assert_int_equal(map_route_legs(&map->objects[0]), 3);
    assert_vec2(map_route_point(map, &map->objects[0], 2), 3, 2.05, 1e-6);
}

TEST(properties_read_alike_from_xml_and_from_new_and_old_json)
{
    static const char *const files[] = {
        TMX_OBJECTS(OBJECT_WITH(
            "guard", PROPERTY("Facing", "270")
                         PROPERTY("min_players", "3") "<property name='fov'>60.5</property>" //
            PROPERTY("frozen", "true"))),
        JSON_OBJECTS("{'class':'guard','x':15,'y':15,'properties':[{'name':'facing','value':-90},"
                     "{'name':'min_players','value':3},{'name':'fov','value':60.5},"
                     "{'name':'frozen','type':'bool','value':true}]}"),
        JSON_OBJECTS("{'type':'guard','x':15,'y':15,"
                     "'properties':{'facing':'-90','min_players':3,'fov':60.5,'frozen':1}}"),
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        load(files[i]);
        assert_no_notes(&warnings);
        assert_near(map->objects[0].facing_deg, -90, 0);
        assert_int_equal(map->objects[0].min_players, 3);
        assert_near(spawn_keys_get(&map->objects[0].keys, SPAWN_FOV, 0), 60.5, 0);
        assert_near(spawn_keys_get(&map->objects[0].keys, SPAWN_FROZEN, 0), 1, 0);
    }
}

TEST(spawns_signs_and_stations_take_their_own_properties)
{
    load(TMX_OBJECTS(
        OBJECT_WITH("spawn", PROPERTY("team", "Orange") PROPERTY("arena_only", "true")) //
        "<object type='sign' x='5' y='5'><text>Salt &amp;\npepper</text></object>"
        "<object type='station' name='Vision' width='20' height='20'/>"));
    assert_no_notes(&warnings);
    assert_int_equal(map->objects[0].team, TEAM_ORANGE);
    assert_true(map->objects[0].arena_only);
    assert_string_equal(map->objects[1].text, "Salt & pepper");
    assert_string_equal(map->objects[2].text, STATION_VISION);
}

TEST(likely_mistakes_are_warnings_that_say_what_to_do)
{
    load(TMX_OBJECTS("<object type='tresure' x='10' y='10'/><object name='Spawn' x='20' y='10'/>"
                     "<object type='Wall'/><object type='barrel' x='-1' y='0'/>"
                     "<object type='crate' x='-80' y='-80' width='200' height='200'/>" //
                     OBJECT_WITH("guard", PROPERTY("range", "far"))                    //
                     OBJECT_WITH("spawn", PROPERTY("team", "red"))));
    assert_int_equal(warnings.count, 7);
    assert_noted(&warnings, "\"tresure\" at (1.0, 1.0) is ignored: did you mean treasure?");
    assert_noted(&warnings, "named \"Spawn\" at (2.0, 1.0) has no class");
    assert_noted(&warnings, "barrel at (-0.1, 0.0) is outside the map");
    assert_noted(&warnings, "cut down to the limit of 16");
    assert_noted(&warnings, "guard at (1.5, 1.5): the property \"range\" is ignored");
    assert_noted(&warnings, "\"red\" is not one of: blue, orange");
}

TEST(an_instance_overrides_its_template)
{
    save("crate.tx", "<template><object type='crate' width='20' height='10'/></template>");
    save("guard.tj", "{'type':'template','object':{'type':'guard','polyline':[{'x':0,'y':0},"
                     "{'x':10,'y':0}],'properties':[{'name':'fov','value':30},"
                     "{'name':'range','value':4}]}}");
    load(TMX_OBJECTS("<object template='crate.tx' x='10' y='10' width='20' height='20'/>"
                     "<object template='guard.tj' type='' x='5' y='5'><properties>" //
                     PROPERTY("fov", "45") "</properties></object>"));
    assert_vec2(map->objects[0].size, 2, 2, 0);
    assert_int_equal(map->objects[1].route_count, 2);
    assert_near(spawn_keys_get(&map->objects[1].keys, SPAWN_FOV, 0), 45, 0);
    assert_near(spawn_keys_get(&map->objects[1].keys, SPAWN_RANGE, 0), 4, 0);
}

TEST(a_tile_gives_its_class_counted_in_the_tilesets_of_the_file_that_holds_the_gid)
{
    assert_int_equal(mkdir("my art", 0700), 0);
    save("my art/props.tsx", "<tileset objectalignment='center'><tile id='7' class='barrel'/>"
                             "<tile id='2' type='treasure'/></tileset>");
    save("my art/gem.tx", "<template><tileset firstgid='1' source='props.tsx'/>"
                          "<object gid='3' width='10' height='10'/></template>");
    load(TMX("<tileset firstgid='10' source='my art/props.tsx'/>"
             "<tileset firstgid='1'><tile id='2' type='spawn'/></tileset>" NO_WALLS
             "<objectgroup><object gid='1073741841' x='20' y='20' width='10' height='10'/>"
             "<object template='my art/gem.tx' x='30' y='20'/>"
             "<object gid='3' x='20' y='20' width='10' height='10'/></objectgroup>"));
    assert_true(map_object_is(&map->objects[0], KIND_BARREL));
    assert_vec2(map->objects[0].position, 2, 2, 0);
    assert_int_equal(map->objects[1].role, MAP_TREASURE);
    assert_int_equal(map->objects[2].role, MAP_SPAWN);
    assert_vec2(map->objects[2].position, 2.5, 1.5, 0);
}

TEST(a_missing_template_is_one_warning_and_a_damaged_one_an_error)
{
    load(TMX_OBJECTS(
        "<object template='gone.tx' type='spawn'/><object template='gone.tx' type='exit'/>"));
    assert_int_equal(warnings.count, 1);
    assert_noted(&warnings, "gone.tx is missing");
    save("bad.tx", "<template>");
    assert_refused(TMX_OBJECTS("<object template='bad.tx'/>"), "bad.tx:1: bad XML");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(class_or_type_in_any_case_places_an_object_at_its_centre),
        cmocka_unit_test(a_turned_crate_keeps_its_size_and_an_exit_on_its_side_is_upright),
        cmocka_unit_test(a_polyline_goes_there_and_back_and_a_polygon_loops),
        cmocka_unit_test(properties_read_alike_from_xml_and_from_new_and_old_json),
        cmocka_unit_test(spawns_signs_and_stations_take_their_own_properties),
        cmocka_unit_test(likely_mistakes_are_warnings_that_say_what_to_do),
        cmocka_unit_test(an_instance_overrides_its_template),
        cmocka_unit_test(
            a_tile_gives_its_class_counted_in_the_tilesets_of_the_file_that_holds_the_gid),
        cmocka_unit_test(a_missing_template_is_one_warning_and_a_damaged_one_an_error),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
