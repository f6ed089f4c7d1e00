#include "tests/unit/mapload/fixture.h"

/* Each holds the same cells: four tiles, two of them flipped, and flip bits with no tile. */
#define CELLS "1,0,0,0,0,2,\n0,2147483649,0,0,0,0,\n0,0,4026531840,0,0,0,\n0,0,0,0,0,3758096387"
#define CELLS_PLAIN                                                    \
    "AQAAAAAAAAAAAAAAAAAAAAAAAAACAAAAAAAAAAEAAIAAAAAAAAAAAAAAAAAAAAAA" \
    "AAAAAAAAAAAAAADwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADAADg"
#define CELLS_ZLIB "eJxjZMAETFCakYGhAYs0DHzAIwcGzAwMDwBFuAJY"
#define CELLS_GZIP "H4sIAAAAAAACA2NkwARMUJqRgaGBATf4wEAAMDMwPAAAFzRijWAAAAA="
#define CELLS_ZSTD "KLUv/QRYzQAAeAEAAgABAACAAPAAAwAA4AQQAA22GsMeFi1uplo="

#define LAYER(name, data) "<layer name='" name "' width='6' height='4'>" data "</layer>"
#define CSV(cells) "<data encoding='csv'>\n" cells "\n</data>"
#define BASE64(compression, text) \
    "<data encoding='base64' compression='" compression "'>\n  " text "\n</data>"
#define JSON_WALLS(fields) "{'type':'tilelayer','name':'walls','width':6,'height':4," fields "}"
#define FOUR_BARE "<tile/><tile/><tile gid='0'/><tile/>"
#define LAST_ROW "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1"
#define SHAPES(objects) TMX("<objectgroup name='Collision'>" objects "</objectgroup>")

static void assert_has_the_cells(void)
{
    assert_tiles(map, "#....#", ".#....", "......", ".....#");
}

TEST(every_encoding_gives_the_same_walls)
{
    static const char *const files[] = {
        TMX(LAYER("walls", CSV(CELLS))),
        TMX(LAYER("walls", BASE64("", CELLS_PLAIN))),
        TMX(LAYER("walls", BASE64("zlib", CELLS_ZLIB))),
        TMX(LAYER("walls", BASE64("gzip", CELLS_GZIP))),
        TMX(LAYER("walls", BASE64("zstd", CELLS_ZSTD))),
        TMX(LAYER("walls", "<data><tile gid='1'/>" FOUR_BARE "<tile gid='2'/>\n<tile/>"
                           "<tile gid='2147483649'/>" FOUR_BARE FOUR_BARE FOUR_BARE
                           "<tile/><tile/><tile/><tile gid='3'/></data>")),
        TMJ(JSON_WALLS("'data':[" CELLS "]")),
        TMJ(JSON_WALLS("'encoding':'base64','compression':'','data':'" CELLS_PLAIN "'")),
        TMJ(JSON_WALLS("'encoding':'base64','compression':'zstd','data':'" CELLS_ZSTD "'")),
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        load(files[i]);
        assert_has_the_cells();
    }
}

TEST(files_as_editors_save_them_read_like_clean_ones)
{
    load("\xEF\xBB\xBF\r\n  <?xml version='1.0' encoding='UTF-8'?>\r\n"
         "<!DOCTYPE map SYSTEM 'map.dtd'><!-- Zoë's -->" TMX(LAYER(" WALLS ", CSV(CELLS ",\r"))));
    assert_has_the_cells();
    load("\xEF\xBB\xBF" TMJ(JSON_WALLS("'data':[" CELLS "]")) "\r\n");
    assert_has_the_cells();

    static const char text[] =
        "<?xml version='1.0' encoding='UTF-16'?>" TMX(LAYER("walls", CSV(CELLS)));
    char wide[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i] != '\0'; i++) {
        wide[2 + 2 * i] = text[i];
    }
    save_bytes("café map.TMX", wide, sizeof wide);
    load_file("./café map.TMX");
    assert_has_the_cells();
    assert_string_equal(map->name, "café map.TMX");
}

TEST(wall_layers_add_up_hidden_or_grouped_and_stand_over_low_walls)
{
    load(TMX(
        "<group visible='0'><group>" LAYER("Obstacles", CSV(CELLS)) "</group></group>" //
        LAYER("Low Walls", CSV(LAST_ROW))                                              //
        LAYER("grass", CSV(LAST_ROW))                                                  //
        "<objectgroup name='wall'><object x='20' y='0' width='10' height='10'/></objectgroup>"));
    assert_tiles(map, "#.#..#", ".#....", "......", "=====#");
}

TEST(a_chosen_layer_is_the_only_one_that_holds_walls)
{
    options.wall_layer = "rock";
    load(TMX(LAYER("walls", CSV(LAST_ROW)) LAYER("Rock", CSV(LAST_ROW)) LAYER("rock", CSV(CELLS))));
    assert_has_the_cells();
    assert_refused(TMX(LAYER("walls", CSV(CELLS))),
                   "\"rock\", but the map's layers are: \"walls\"");
    options.wall_layer = NULL;
}

TEST(with_no_wall_layer_the_error_lists_the_layers_and_the_flag)
{
    assert_refused(TMX(LAYER("Rock &amp; ice", CSV(CELLS)) "<objectgroup name='things'/>"),
                   "--wall-layer. The map's layers are: \"Rock & ice\", \"things\"");
}

TEST(a_layer_that_is_almost_named_for_walls_is_a_warning)
{
    load(TMX(LAYER("walls", CSV(CELLS)) LAYER("Walls 2", CSV(LAST_ROW)) //
             LAYER("low\u00A0walls", CSV(LAST_ROW)) LAYER("halls", CSV(LAST_ROW))));
    assert_has_the_cells();
    assert_int_equal(warnings.count, 2);
    assert_noted(&warnings, "\"Walls 2\" is solid: did you mean to name it \"walls\"?");
}

TEST(a_groups_offset_moves_its_tiles)
{
    load(TMX("<group offsetx='4'><layer name='walls' offsetx='5' offsety='-1'>" //
             CSV(CELLS) "</layer></group>"));
    assert_tiles(map, ".#....", "..#...", "......", "......");
    assert_noted(&warnings, "2 cells of the layer \"walls\", from (6, 0) on, lie outside");
}

TEST(an_infinite_map_spans_the_cells_of_all_layers_and_objects_move_with_it)
{
    load("<map infinite='1' width='2' height='900000' tilewidth='10' tileheight='10'>"
         "<layer name='walls'><data encoding='csv'>"
         "<chunk x='-4' y='-2' width='2' height='2'>0,0,0,1</chunk>"
         "<chunk x='8' y='8' width='2' height='2'>0,0,0,0</chunk></data></layer>"
         "<layer name='grass'><data><chunk x='0' y='0' width='2' height='1'>"
         "<tile gid='7'/><tile/></chunk></data></layer>"
         "<objectgroup><object type='spawn' x='-15' y='5'/></objectgroup></map>");
    assert_tiles(map, "#...", "....");
    assert_vec2(map->objects[0].position, 1.5, 1.5, 0);
}

TEST(a_cell_is_a_wall_when_its_centre_is_in_a_shape)
{
    load(SHAPES("<object x='6' y='4' width='20' height='10'/>"));
    assert_tiles(map, ".##...", "......", "......", "......");
    load(SHAPES("<object x='0' y='0' width='40' height='40'><ellipse/></object>"));
    assert_tiles(map, ".##...", "####..", "####..", ".##...");
    load(SHAPES("<object x='0' y='0' width='60' height='40'><capsule/></object>"));
    assert_tiles(map, ".####.", "######", "######", ".####.");
    load(SHAPES("<object x='10' y='0'>"
                "<polygon points='0,0 10,0 10,20 30,20 30,0 40,0 40,30 0,30'/></object>"));
    assert_tiles(map, ".#..#.", ".#..#.", ".####.", "......");
}

TEST(a_shape_turns_clockwise_about_its_corner_and_a_tile_hangs_from_its_bottom)
{
    load(SHAPES("<object x='30' y='10' width='30' height='10' rotation='90'/>"));
    assert_tiles(map, "......", "..#...", "..#...", "..#...");
    load(SHAPES("<object gid='2147483649' x='10' y='30' width='10' height='20'/>"));
    assert_tiles(map, "......", ".#....", ".#....", "......");
}

TEST(a_tile_is_a_metre_each_way_whatever_its_pixels)
{
    load("<map width='4' height='2' tilewidth='10' tileheight='30'><objectgroup name='walls'>"
         "<object x='30' y='0' width='30' height='20' rotation='90'/>"
         "<object type='spawn' x='35' y='45'/></objectgroup></map>");
    assert_tiles(map, ".##.", "....");
    assert_vec2(map->objects[0].position, 3.5, 1.5, 0);
}

TEST(damaged_files_name_the_place_and_the_cause)
{
    assert_refused("", "the file is empty");
    assert_refused("walls", "not a Tiled file");
    assert_refused("<tileset name='x'/>", "it holds a \"tileset\"");
    assert_refused("{}", "tilewidth");
    assert_refused("\n<map>\n<layer></map>", "test.map:3: bad XML");
    assert_refused("{\n'width':}", "test.map:2: bad JSON");
    assert_refused("<map orientation='staggered'/>", "the map is staggered");
    assert_refused(TMX("\n" LAYER("walls", CSV("1,2,3"))), ":2: \"walls\": its data holds 3 cells");
    assert_refused(TMX(LAYER("walls", CSV(CELLS ",0"))), "more than the 24 cells");
    assert_refused(TMX(LAYER("walls", CSV("1,-2"))), "cell 2 is \"-2\"");
    assert_refused(TMX(LAYER("walls", CSV("4294967296"))), "not a tile number");
    assert_refused(TMJ(JSON_WALLS("'data':[0,1.5]")), "cell 2 is not a tile number");
    assert_refused(TMX(LAYER("walls", BASE64("", "AQ*A"))), "not valid base64");
    assert_refused(TMX(LAYER("walls", BASE64("zlib", CELLS_ZSTD))), "zlib data is damaged");
    assert_refused(TMX(LAYER("walls", BASE64("zstd", CELLS_ZLIB))), "zstd data is damaged");
    assert_refused(TMX(LAYER("walls", BASE64("lz4", CELLS_ZLIB))), "\"lz4\" is not zlib");
    assert_refused(SHAPES("<object id='9' x='1,5'/>"), "id 9: x is not a number");
    assert_refused(SHAPES("<object><polygon points='0,0 nan,1'/></object>"), "point 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_walls),
        cmocka_unit_test(files_as_editors_save_them_read_like_clean_ones),
        cmocka_unit_test(wall_layers_add_up_hidden_or_grouped_and_stand_over_low_walls),
        cmocka_unit_test(a_chosen_layer_is_the_only_one_that_holds_walls),
        cmocka_unit_test(with_no_wall_layer_the_error_lists_the_layers_and_the_flag),
        cmocka_unit_test(a_layer_that_is_almost_named_for_walls_is_a_warning),
        cmocka_unit_test(a_groups_offset_moves_its_tiles),
        cmocka_unit_test(an_infinite_map_spans_the_cells_of_all_layers_and_objects_move_with_it),
        cmocka_unit_test(a_cell_is_a_wall_when_its_centre_is_in_a_shape),
        cmocka_unit_test(a_shape_turns_clockwise_about_its_corner_and_a_tile_hangs_from_its_bottom),
        cmocka_unit_test(a_tile_is_a_metre_each_way_whatever_its_pixels),
        cmocka_unit_test(damaged_files_name_the_place_and_the_cause),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
