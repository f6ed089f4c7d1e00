/* Walls, exits and bushes take the shapes that Tiled draws. */
#include "shared/math/rng.h"
#include "tests/unit/mapload/fixture.h"

#define SHAPES(objects) TMX("<objectgroup name='collision'>" objects "</objectgroup>")
#define FIELD(layer, objects)                                              \
    "<map width='40' height='40' tilewidth='10' tileheight='10'>" NO_WALLS \
    "<objectgroup name='" layer "'>" objects "</objectgroup></map>"
#define CORNER_CELL(name, gid)                         \
    "<layer name='" name "'><data encoding='csv'>" gid \
    ",0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data></layer>"

TEST(a_line_is_a_wall_in_every_cell_that_it_passes_through)
{
    load(SHAPES("<object x='2' y='2'><polyline points='0,0 40,0 40,30'/></object>"));
    assert_tiles(map, "#####.", "....#.", "....#.", "....#.");
    load(SHAPES("<object x='2' y='2'><polyline points='0,0 56,26'/></object>"));
    assert_tiles(map, "##....", ".####.", "....##", "......");
    load(SHAPES("<object x='10' y='10'><polyline points='0,0 30,0'/></object>"
                "<object x='50' y='10' height='20'/>"));
    assert_tiles(map, "......", ".###.#", ".....#", "......");
    load(SHAPES("<object x='-9000' y='-9000'><polyline points='0,0 90000,90000'/></object>"));
    assert_tiles(map, "#.....", ".#....", "..#...", "...#..");
    assert_no_notes(&warnings);
}

TEST(a_thin_shape_is_a_wall_though_it_holds_no_centre)
{
    load(SHAPES("<object x='10' y='10' width='40' height='2.5'/>"));
    assert_tiles(map, "......", ".####.", "......", "......");
    load(SHAPES("<object x='18' y='19' width='24' height='2.5'/>"));
    assert_tiles(map, "......", ".####.", ".####.", "......");
    load(SHAPES("<object x='10' y='16' width='40' height='8'/>"));
    assert_tiles(map, "......", ".####.", ".####.", "......");
    load(SHAPES("<object x='11' y='11' width='3' height='3'><ellipse/></object>"));
    assert_tiles(map, "......", ".#....", "......", "......");
    load(
        SHAPES("<object><polygon points='0,0 20,0 20,10 60,10 60,12 20,12 20,30 0,30'/></object>"));
    assert_tiles(map, "##....", "######", "##....", "......");
}

TEST(a_box_drawn_by_hand_does_not_spill_into_the_next_cells)
{
    load(SHAPES("<object x='11' y='11' width='9.5' height='9.5'/>"
                "<object x='29' y='9' width='22' height='12'/>"));
    assert_tiles(map, "......", ".#.##.", "......", "......");
}

static void load_turned(const char *format, Vec2 corner, Vec2 size, float degrees)
{
    char object[200];
    char text[600];
    snprintf(object, sizeof object, "x='%f' y='%f' width='%f' height='%f' rotation='%f'",
             corner.x * 10, corner.y * 10, size.x * 10, size.y * 10, degrees);
    const char *gap = strchr(format, '@');
    snprintf(text, sizeof text, "%.*s%s%s", (int)(gap - format), format, object, gap + 1);
    load(text);
}

static TurnedBox box_from_corner(Vec2 corner, Vec2 size, float degrees)
{
    return turned_box_make(vec2_mount(corner, degrees, vec2_scale(size, 0.5F)), size, degrees);
}

TEST(a_thin_rectangle_at_any_angle_makes_walls_of_the_cells_that_it_overlaps)
{
    Rng rng = rng_make(1);
    for (int trial = 0; trial < 200; trial++) {
        Vec2 corner = vec2(rng_range(&rng, 15, 25), rng_range(&rng, 15, 25));
        Vec2 size = vec2(rng_range(&rng, 0.1F, 12), rng_range(&rng, 0.05F, 0.49F));
        float degrees = rng_range(&rng, 0, 360);
        load_turned(FIELD("collision", "<object @/>"), corner, size, degrees);
        Shape drawn = shape_turned_box(box_from_corner(corner, size, degrees));
        for (int i = 0; i < 40 * 40; i++) {
            Vec2 centre = tile_centre(i % 40, i / 40);
            bool is_wall = tile_grid_under(&map->tiles, centre) == TILE_WALL;
            Box cell = box_around(centre, is_wall ? 0.501F : 0.48F);
            assert_int_equal(shape_overlaps(drawn, shape_box(cell)), is_wall);
        }
    }
}

TEST(the_layers_of_a_group_take_its_meaning_unless_they_have_their_own)
{
    load(TMX(NO_WALLS "<group name='Obstacles'><group name='east'>" CORNER_CELL("rocks", "1") //
             "</group><objectgroup name='low walls'><object x='20' width='10' "
             "height='10'/></objectgroup>"
             "<objectgroup><object x='40' width='10' height='10'/>"
             "<object type='crate' y='20' width='10' height='10'/></objectgroup></group>"));
    assert_tiles(map, "#.=.#.", "......", "......", "......");
    assert_true(map_object_is(&map->objects[0], KIND_CRATE));
    options.wall_layer = "rock";
    load(TMX("<group name='rock'>" CORNER_CELL("a", "1") "</group>"));
    options.wall_layer = NULL;
    assert_int_equal(tile_grid_at(&map->tiles, 0, 0), TILE_WALL);
}

TEST(a_tilesets_offset_moves_its_walls)
{
    save("far.tsx",
         "<tileset tilewidth='10' tileheight='10'><tileoffset x='20' y='10'/></tileset>");
    load(TMX("<tileset firstgid='1' source='far.tsx'/>" CORNER_CELL("walls", "1")));
    assert_tiles(map, "......", "..#...", "......", "......");
    assert_no_notes(&warnings);
}

TEST(what_a_tile_layer_cannot_give_is_a_warning_with_its_place)
{
    load(
        TMX("<tileset firstgid='1' tilewidth='10' tileheight='10'><tileoffset x='4'/>"
            "<tile id='1' type='treasure'/><tile id='2'><objectgroup><object/></objectgroup></tile>"
            "</tileset><tileset firstgid='9' tilewidth='20' tileheight='20'/>"
            "<group offsetx='20'>" CORNER_CELL("walls", "1") CORNER_CELL("wall", "9") "</group>" //
            CORNER_CELL("gems", "2") CORNER_CELL("trees", "3")));
    assert_int_equal(warnings.count, 4);
    assert_noted(&warnings, "\"walls\", from (2, 0) on, are offset by part of a tile");
    assert_noted(&warnings, "\"wall\", from (2, 0) on, show tiles larger than a cell");
    assert_noted(&warnings, "\"gems\", from (0, 0) on, show tiles whose class is ignored");
    assert_noted(&warnings, "\"trees\", from (0, 0) on, show tiles with collision shapes");
}

TEST(a_damaged_file_that_only_decoration_needs_does_not_stop_the_map)
{
    save("bad.tsx", "<tileset>");
    load(TMX(
        "<tileset firstgid='1' source='bad.tsx'/><tileset firstgid='5'><tile id='0' type='exit'/>"
        "</tileset>" CORNER_CELL("walls", "1") CORNER_CELL("grass", "x")));
    assert_noted(&warnings, "bad.tsx:1: bad XML");
    assert_noted(&warnings, "\"grass\"");
}

static bool is_exit(float x, float y)
{
    return map_area_at(map, MAP_EXIT, vec2(x, y)) != NULL;
}

TEST(an_exit_has_the_shape_that_was_drawn)
{
    /* A diamond from (20, 10) to (20, 15.66). */
    load(FIELD("", "<object type='exit' x='200' y='100' width='40' height='40' rotation='45'/>"));
    assert_true(is_exit(20, 10.1F) && is_exit(22.7F, 12.83F));
    assert_false(is_exit(22, 11) || is_exit(18, 15));
    load(FIELD("",
               "<object type='exit' x='100' y='100' width='80' height='40'><ellipse/></object>"));
    assert_true(is_exit(10.1F, 12) && is_exit(16.7F, 13.35F));
    assert_false(is_exit(17, 13.5F));
    load(FIELD("", "<object type='exit' x='100' y='100'>"
                   "<polygon points='0,0 80,0 80,20 20,20 20,80 0,80'/></object>"));
    assert_true(is_exit(17.9F, 10.1F) && is_exit(10.1F, 17.9F));
    assert_false(is_exit(14, 14));
    assert_true(is_exit(map->objects[0].position.x, map->objects[0].position.y));
    assert_no_notes(&warnings);
}

/* Every point of the boxes is in a bush, and none that is more than 0.6 m from them. */
static void assert_bush_fills(const TurnedBox *boxes, int count)
{
    assert_no_notes(&warnings);
    Terrain *terrain = map_build_terrain(map, 0);
    for (int i = 0; i < 300 * 300; i++) {
        Vec2 point = vec2_scale(tile_centre(i % 300, i / 300), 40.0F / 300);
        float gap_m = INFINITY;
        for (int k = 0; k < count; k++) {
            gap_m = minf(gap_m, turned_box_gap(boxes[k], point).distance);
        }
        if (terrain_point_in_bush(terrain, point) ? gap_m > 0.62F : gap_m <= 0) {
            fail_msg("(%g, %g) is %g m from the shape", point.x, point.y, gap_m);
        }
    }
    terrain_destroy(terrain);
}

TEST(a_bush_has_the_shape_that_was_drawn)
{
    static const Vec2 sizes[] = {{8, 1}, {1, 8}, {6, 6}, {18, 2.3F}, {5, 0.1F}, {0.3F, 0.3F}};
    for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
        float degrees = i % 2 ? 37 : 0;
        load_turned(FIELD("", "<object type='bush' @/>"), vec2(15, 10), sizes[i / 2], degrees);
        TurnedBox box = box_from_corner(vec2(15, 10), sizes[i / 2], degrees);
        assert_bush_fills(&box, 1);
    }
    load(FIELD("", "<object type='bush' x='100' y='100'>"
                   "<polygon points='0,80 20,80 20,20 80,20 80,0 0,0'/></object>"));
    assert_bush_fills((TurnedBox[]){box_from_corner(vec2(10, 10), vec2(8, 2), 0),
                                    box_from_corner(vec2(10, 10), vec2(2, 8), 0)},
                      2);
    load(FIELD("", "<object type='bush' x='100' y='100'><polyline points='0,0 90,0'/></object>"));
    assert_bush_fills((TurnedBox[]){box_from_corner(vec2(10, 9.9F), vec2(9, 0.2F), 0)}, 1);
}

TEST(a_round_bush_stays_one_and_a_long_ellipse_does_not)
{
    load(FIELD("", "<object type='bush' width='30' height='31'><ellipse/></object>"));
    assert_int_equal(map->object_count, 1);
    load(FIELD("",
               "<object type='bush' x='100' y='100' width='120' height='40'><ellipse/></object>"));
    Terrain *terrain = map_build_terrain(map, 0);
    for (int degrees = 0; degrees < 360; degrees += 3) {
        Vec2 way = vec2_from_angle(1, (float)degrees);
        assert_true(terrain_point_in_bush(terrain, vec2(16 + 5.95F * way.x, 12 + 1.97F * way.y)));
        assert_false(terrain_point_in_bush(terrain, vec2(16 + 6.8F * way.x, 12 + 2.8F * way.y)));
    }
    terrain_destroy(terrain);
}

TEST(a_shape_that_cannot_be_kept_is_a_warning)
{
    load(FIELD(
        "collision",
        "<object type='crate' x='10' y='10' width='20' height='20'><ellipse/></object>"
        "<object type='turret' x='50' y='50'><polyline points='0,0 20,0'/></object>"
        "<object type='sign' x='90' y='90' rotation='30'/><object x='70' y='70'><point/></object>"
        "<object type='bush' x='-9000' y='5' width='18100' height='10'/>"
        "<object x='-50' y='0' width='20' height='20'/>"));
    assert_noted(&warnings, "crate at (2.0, 2.0) is not drawn as a rectangle");
    assert_noted(&warnings, "turret at (6.0, 5.0) takes no route");
    assert_noted(&warnings, "sign at (9.0, 9.0) cannot be turned");
    assert_noted(&warnings, "with no class at (7.0, 7.0) is ignored");
    assert_noted(&warnings, "bush at (5.0, 1.0) is made round");
    assert_noted(&warnings, "shape at (-4.0, 1.0) on the layer \"collision\" is outside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_a_wall_in_every_cell_that_it_passes_through),
        cmocka_unit_test(a_thin_shape_is_a_wall_though_it_holds_no_centre),
        cmocka_unit_test(a_box_drawn_by_hand_does_not_spill_into_the_next_cells),
        cmocka_unit_test(a_thin_rectangle_at_any_angle_makes_walls_of_the_cells_that_it_overlaps),
        cmocka_unit_test(the_layers_of_a_group_take_its_meaning_unless_they_have_their_own),
        cmocka_unit_test(a_tilesets_offset_moves_its_walls),
        cmocka_unit_test(what_a_tile_layer_cannot_give_is_a_warning_with_its_place),
        cmocka_unit_test(a_damaged_file_that_only_decoration_needs_does_not_stop_the_map),
        cmocka_unit_test(an_exit_has_the_shape_that_was_drawn),
        cmocka_unit_test(a_bush_has_the_shape_that_was_drawn),
        cmocka_unit_test(a_round_bush_stays_one_and_a_long_ellipse_does_not),
        cmocka_unit_test(a_shape_that_cannot_be_kept_is_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
