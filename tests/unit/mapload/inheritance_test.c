/* What objects take from templates, tiles and projects, and what is said of the rest. */
#include <sys/stat.h>

#include "tests/unit/mapload/fixture.h"

#define WITH_TILESET(tileset, objects)                                             \
    "<map width='16' height='16' tilewidth='10' tileheight='10'>" tileset NO_WALLS \
    "<objectgroup>" objects "</objectgroup></map>"
#define ENUM(name, type, number) \
    "<property name='" name "' type='int' propertytype='" type "' value='" number "'/>"
#define GUARD_FACES(degrees)                                        \
    "{'name':'Guard','type':'class','useAs':['object'],'members':[" \
    "{'name':'facing','type':'float','value':" degrees "},{'name':'target','value':''}]}"

TEST(an_instances_shape_replaces_its_templates)
{
    save("guard.tx", "<template><object type='guard' name='Bert' x='30' y='30'>"
                     "<polygon points='0,0 10,0 10,10'/></object></template>");
    load(TMX_OBJECTS(
        "<object template='guard.tx' name='' x='5' y='5'><polyline points='0,0 40,0'/></object>"
        "<object template='guard.tx' x='5'><point/></object>"));
    assert_false(map->objects[0].route_loops);
    assert_int_equal(map->objects[0].route_count, 2);
    assert_vec2(map_route_point(map, &map->objects[0], 1), 4.5, 0.5, 0);
    assert_string_equal(map->objects[0].keys.name, "Bert");
    assert_int_equal(map->objects[1].route_count, 0);
    assert_vec2(map->objects[1].position, 0.5, 0, 0);
}

TEST(a_size_is_overridden_whole_or_not_at_all_and_a_property_in_any_case)
{
    save("crate.tx", "<template><object type='crate' width='20' height='10'><properties>" //
         PROPERTY("Facing", "10") "</properties></object></template>");
    load(JSON_OBJECTS("{'template':'crate.tx','x':10,'y':10,'width':0,'height':0,'gid':0,"
                      "'properties':[{'name':'facing','value':20}]}"));
    assert_vec2(map->objects[0].size, 2, 1, 0);
    assert_vec2(map->objects[0].position, 2, 1.5, 0);
    assert_near(map->objects[0].facing_deg, 20, 0);
}

TEST(a_tile_object_is_moved_by_its_tilesets_offset_which_stretches_and_turns_with_it)
{
    load(WITH_TILESET(
        "<tileset firstgid='1' tilewidth='10' tileheight='10'><tileoffset x='20' y='10'/>"
        "<tile id='1'><image width='20' height='40'/></tile></tileset>",
        "<object type='crate' gid='1' x='80' y='80' width='10' height='10'/>"
        "<object type='crate' gid='1' x='80' y='80' width='20' height='10'/>"
        "<object type='crate' gid='1' x='80' y='80' width='10' height='10' rotation='90'/>"
        "<object type='crate' gid='2' x='80' y='80'/>"));
    assert_vec2(map->objects[0].position, 10.5, 8.5, 1e-6);
    assert_vec2(map->objects[1].position, 13, 8.5, 1e-6);
    assert_vec2(map->objects[2].position, 7.5, 10.5, 1e-6);
    assert_vec2(map->objects[3].position, 11, 7, 1e-6);
    assert_vec2(map->objects[3].size, 2, 4, 1e-6);
}

TEST(a_flipped_tile_faces_the_other_way)
{
    load(
        WITH_TILESET("<tileset firstgid='1'><tile id='0' type='turret'/><tile id='1' type='turret'>"
                     "<properties>" PROPERTY("facing", "60") "</properties></tile></tileset>",
                     "<object gid='2147483649' x='50' y='50'/>"
                     "<object gid='2147483649' x='50' y='50' rotation='30'/>"
                     "<object gid='1073741825' x='50' y='50'/>"
                     "<object gid='2147483650' x='50' y='50'/>"
                     "<object gid='1073741826' x='50' y='50'/>"));
    static const float expected[] = {180, -150, 0, 120, -60};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_near(angle_wrap(map->objects[i].facing_deg - expected[i]), 0, 1e-3);
    }
}

TEST(an_enum_saved_as_a_number_counts_from_zero)
{
    load(TMX_OBJECTS(OBJECT_WITH("spawn", ENUM("team", "Side", "1"))
                         OBJECT_WITH("spawn", ENUM("team", "Side", "0"))
                             OBJECT_WITH("spawn", "<property name='team' type='int' value='1'/>")
                                 OBJECT_WITH("guard", ENUM("range", "Eyes", "1"))));
    assert_int_equal(map->objects[0].team, TEAM_ORANGE);
    assert_int_equal(map->objects[1].team, TEAM_BLUE);
    assert_int_equal(map->objects[2].team, TEAM_BLUE);
    assert_false(spawn_keys_has(&map->objects[3].keys, SPAWN_RANGE));
    assert_int_equal(warnings.count, 1);
    assert_noted(&warnings, "number 1 of the enum Eyes");
    load(JSON_OBJECTS("{'type':'spawn','properties':[{'name':'team','type':'int',"
                      "'propertytype':'Side','value':1}]}"));
    assert_int_equal(map->objects[0].team, TEAM_ORANGE);
}

TEST(a_property_that_holds_a_class_is_the_same_warning_in_both_formats)
{
    static const char *const files[] = {
        TMX_OBJECTS(OBJECT_WITH(
            "guard",
            "<property name='fov' type='class' propertytype='Eyes'>"
            "<properties>" PROPERTY(
                "fov", "30") "</properties></property>"
                             "<property name='stats' type='class' propertytype='Stats'/>")),
        JSON_OBJECTS("{'type':'guard','x':15,'y':15,'properties':["
                     "{'name':'fov','type':'class','propertytype':'Eyes','value':{'fov':30}},"
                     "{'name':'stats','type':'class','propertytype':'Stats','value':{}}]}"),
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        load(files[i]);
        assert_int_equal(warnings.count, 2);
        assert_noted(&warnings,
                     "guard at (1.5, 1.5): the property \"fov\" is ignored: it holds a class");
        assert_noted(&warnings, "guard at (1.5, 1.5): the property \"stats\" is ignored");
    }
}

TEST(an_unknown_class_is_one_warning_with_its_places_and_the_known_classes)
{
    load(TMX_OBJECTS(
        "<object type='loot' x='10' y='10'/><object type='enemy' x='20' y='10'/>"
        "<object type='player_start' x='30' y='10'/><object type='loot' x='40' y='10'/>"));
    assert_int_equal(warnings.count, 3);
    assert_noted(&warnings, "\"loot\" at (1.0, 1.0), (4.0, 1.0) are ignored");
    assert_noted(&warnings, "\"enemy\" at (2.0, 1.0) is ignored: the classes are spawn, treasure");
    assert_noted(&warnings, "\"player_start\" at (3.0, 1.0)");
}

TEST(an_unknown_property_is_a_warning_with_the_nearest_name)
{
    load(TMX(
        "<properties>" PROPERTY("music", "waltz") "</properties>" NO_WALLS
                                                  "<objectgroup name='late'><properties>" PROPERTY(
                                                      "min_players", "2") "</properties>" //
        OBJECT_WITH("guard", PROPERTY("minplayers", "2") PROPERTY("mood", "sour")) OBJECT_WITH(
            "spawn", PROPERTY("ArenaOnly", "true") PROPERTY("text", "Hello")) "</objectgroup>"));
    assert_int_equal(warnings.count, 6);
    assert_noted(&warnings, "\"minplayers\" is ignored: did you mean min_players?");
    assert_noted(&warnings, "\"mood\" is ignored: this class takes min_players, name");
    assert_noted(&warnings, "\"ArenaOnly\" is ignored: did you mean arena_only?");
    assert_noted(&warnings, "spawn at (1.5, 1.5): the property \"text\" is ignored");
    assert_noted(&warnings, "the map: the property \"music\" is ignored");
    assert_noted(&warnings, "the layer \"late\": the property \"min_players\" is ignored");
}

static void load_in(const char *folder_name, const char *text)
{
    char path[64];
    mkdir(folder_name, 0700);
    snprintf(path, sizeof path, "%s/test.tmx", folder_name);
    save(path, text);
    load_file(path);
}

TEST(a_projects_defaults_and_enums_apply)
{
    assert_int_equal(mkdir("game", 0700), 0);
    save("game/game.tiled-project",
         "{'propertyTypes':[" GUARD_FACES(
             "90") ","
                   "{'name':'Side','type':'enum','storageType':'int','values':['Orange','Blue']},"
                   "{'name':'Bits','type':'enum','valuesAsFlags':true,'values':['a','b','orange']},"
                   "{'name':'spawn','type':'class','members':["
                   "{'name':'team','type':'int','propertyType':'Side','value':0}]},"
                   "{'name':'troll','type':'class','useAs':['layer'],'members':[{'name':'facing','"
                   "value':5}]}]}");
    load_in(
        "game",
        TMX_OBJECTS(
            "<object type='guard'/><object type='guard' rotation='45'/>" //
            OBJECT_WITH("guard",
                        PROPERTY("facing", "10")) "<object type='troll'/><object type='spawn'/>" //
            OBJECT_WITH("spawn", ENUM("team", "Side", "1"))
                OBJECT_WITH("spawn", ENUM("team", "Bits", "4"))));
    assert_no_notes(&warnings);
    static const float facings[] = {90, 45, 10, 0};
    for (int i = 0; i < COUNT_OF(facings); i++) {
        assert_near(map->objects[i].facing_deg, facings[i], 1e-3);
    }
    assert_int_equal(map->objects[4].team, TEAM_ORANGE);
    assert_int_equal(map->objects[5].team, TEAM_BLUE);
    assert_int_equal(map->objects[6].team, TEAM_ORANGE);
}

TEST(a_project_further_up_applies_to_the_folders_that_it_lists)
{
    assert_int_equal(mkdir("top", 0700), 0);
    assert_int_equal(mkdir("top/maps", 0700), 0);
    save("top/top.tiled-project", "{'folders':['maps'],'propertyTypes':[" GUARD_FACES("70") "]}");
    load_in("top/maps/night", TMX_OBJECTS("<object type='guard'/>"));
    assert_near(map->objects[0].facing_deg, 70, 0);
    load_in("top/maps2", TMX_OBJECTS("<object type='guard'/>"));
    assert_near(map->objects[0].facing_deg, 0, 0);
}

TEST(the_object_types_of_an_older_project_apply_and_a_damaged_file_is_a_warning)
{
    static const char *const files[] = {
        "<objecttypes><objecttype name='guard'><property name='facing' type='int' default='90'/>"
        "</objecttype></objecttypes>",
        "[{'name':'guard','properties':[{'name':'facing','type':'int','value':90}]}]"};
    assert_int_equal(mkdir("old", 0700), 0);
    save("old/old.tiled-project", "{'objectTypesFile':'types'}");
    for (int i = 0; i < COUNT_OF(files); i++) {
        save("old/types", files[i]);
        load_in("old", TMX_OBJECTS("<object type='guard'/>"));
        assert_near(map->objects[0].facing_deg, 90, 0);
    }
    save("old/old.tiled-project", "{'objectTypesFile':");
    load_in("old", TMX_OBJECTS("<object type='guard'/>"));
    assert_noted(&warnings, "old.tiled-project:1: bad JSON");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instances_shape_replaces_its_templates),
        cmocka_unit_test(a_size_is_overridden_whole_or_not_at_all_and_a_property_in_any_case),
        cmocka_unit_test(
            a_tile_object_is_moved_by_its_tilesets_offset_which_stretches_and_turns_with_it),
        cmocka_unit_test(a_flipped_tile_faces_the_other_way),
        cmocka_unit_test(an_enum_saved_as_a_number_counts_from_zero),
        cmocka_unit_test(a_property_that_holds_a_class_is_the_same_warning_in_both_formats),
        cmocka_unit_test(an_unknown_class_is_one_warning_with_its_places_and_the_known_classes),
        cmocka_unit_test(an_unknown_property_is_a_warning_with_the_nearest_name),
        cmocka_unit_test(a_projects_defaults_and_enums_apply),
        cmocka_unit_test(a_project_further_up_applies_to_the_folders_that_it_lists),
        cmocka_unit_test(
            the_object_types_of_an_older_project_apply_and_a_damaged_file_is_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
