#include "server/maps/map_check.h"
#include "shared/game/entity_state.h"
#include "tests/support/check_map.h"

static Map *map;
static Notes warnings;
static Notes errors;

/* '#' is a wall and '=' a low wall. S, T and X are a spawn, treasure and exit, C is a crate, B a
 * barrel, and G a guard who faces right. */
#define DRAW(...) draw((const char *const[]){__VA_ARGS__, NULL})

static void draw_cell(char symbol, int x, int y)
{
    static const char roles[] = {[MAP_SPAWN] = 'S', [MAP_TREASURE] = 'T', [MAP_EXIT] = 'X', '\0'};
    if (symbol == '#' || symbol == '=') {
        tile_grid_set(&map->tiles, x, y, symbol == '#' ? TILE_WALL : TILE_LOW_WALL);
    } else if (strchr(roles, symbol)) {
        MapRole role = (MapRole)(strchr(roles, symbol) - roles);
        map_add_object(map, role, tile_centre(x, y))->size = vec2(1, 1);
    } else if (symbol != '.') {
        EntityKind kind = symbol == 'C' ? KIND_CRATE : symbol == 'B' ? KIND_BARREL : KIND_GUARD;
        map_add_entity(map, kind, tile_centre(x, y))->size = vec2(1, 1);
    }
}

static void draw(const char *const *rows)
{
    int height = 1;
    while (rows[height] != NULL) {
        height++;
    }
    map_destroy(map);
    map = map_create("scene", (int)strlen(rows[0]), height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; rows[y][x] != '\0'; x++) {
            draw_cell(rows[y][x], x, y);
        }
    }
}

static void check(void)
{
    Tuning tuning = tuning_defaults();
    warnings = errors = (Notes){0};
    map_check(map, &tuning, &warnings, &errors);
}

static void add_patrol(EntityKind kind, Vec2 from, Vec2 to)
{
    map_add_entity(map, kind, from);
    map_add_route_point(map, from);
    map_add_route_point(map, to);
}

TEST(a_sound_map_has_no_notes)
{
    DRAW("S.#.T", //
         "X....");
    check();
    assert_no_notes(&warnings);
    assert_no_notes(&errors);
    assert_int_equal(map_default_mode(map), MODE_HEIST);
}

TEST(a_treasure_out_of_reach_is_named_and_left_out)
{
    static const char *const barriers[] = {"S.X.T#T", "S.X.T=T", "S.X.TCT"};
    for (int i = 0; i < 3; i++) {
        DRAW(barriers[i]);
        check();
        assert_int_equal(warnings.count, 1);
        assert_noted(&warnings, "treasure at (6.5, 0.5) cannot be reached");
        assert_int_equal(map_count(map, MAP_TREASURE), 1);
    }
}

TEST(what_lies_behind_a_barrel_is_named_and_kept)
{
    DRAW("S..#..", //
         "X..B.T", //
         "...#..");
    check();
    assert_int_equal(warnings.count, 1);
    assert_noted(&warnings, "treasure at (5.5, 1.5) cannot be reached until barrel at (3.5, 1.5)");
    assert_int_equal(map_count(map, MAP_TREASURE), 1);
    DRAW("S.TBX");
    check();
    assert_noted(&warnings, "exit at (4.5, 0.5) cannot be reached until barrel");
    DRAW("S...#....B..");
    add_patrol(KIND_GUARD, vec2(5.5F, 0.5F), vec2(11.5F, 0.5F));
    check();
    assert_noted(&warnings, "at (11.5, 0.5), cannot be reached until barrel at (9.5, 0.5)");
    DRAW("S..#..", //
         "X..B.T", //
         "......");
    check();
    assert_no_notes(&warnings);
}

static void check_patrol_through(const char *third_row, EntityKind kind)
{
    DRAW("S.#....#....", //
         "..#.........", //
         third_row,      //
         "..#....#....");
    add_patrol(kind, vec2(4.5F, 1.5F), vec2(10.5F, 1.5F));
    check();
}

TEST(a_troll_needs_a_door_two_tiles_wide)
{
    check_patrol_through("..#....#....", KIND_TROLL);
    assert_noted(&warnings, "point 2 of troll at (4.5, 1.5), at (10.5, 1.5), cannot be reached by");
    assert_int_equal(map->objects[1].route_count, 0);
    check_patrol_through("..#.........", KIND_TROLL);
    assert_no_notes(&warnings);
    check_patrol_through("..#....#....", KIND_GUARD);
    assert_no_notes(&warnings);
}

TEST(crates_are_measured_where_they_stand_and_not_at_the_centres_of_tiles)
{
    /* These two leave a gap of 1.1 m between the rows. */
    DRAW("S....T", //
         "X.....");
    map_add_entity(map, KIND_CRATE, vec2(3.5F, 0.225F))->size = vec2(1, 0.45F);
    map_add_entity(map, KIND_CRATE, vec2(3.5F, 1.775F))->size = vec2(1, 0.45F);
    check();
    assert_no_notes(&warnings);
    /* This one is 0.45 m from the nearest centres. */
    DRAW("SX.....T");
    map_add_entity(map, KIND_CRATE, vec2(5, 0.5F))->size = vec2(0.1F, 1);
    check();
    assert_noted(&warnings, "treasure at (7.5, 0.5) cannot be reached");
}

TEST(every_spawn_is_tested_for_sight)
{
    DRAW("S...#G..S");
    MapObject watched = map->objects[2];
    map->object_count--;
    for (int i = 0; i < 300; i++) {
        map_add_object(map, MAP_SPAWN, vec2(1.5F, 0.5F));
    }
    *map_add_object(map, MAP_SPAWN, watched.position) = watched;
    check();
    assert_noted(&warnings, "spawn at (8.5, 0.5) is in sight of guard");
}

TEST(nobody_squeezes_between_two_corners)
{
    DRAW("S.T.#.", //
         ".....#", //
         "....#X");
    check();
    assert_noted(&warnings, "exit at (5.5, 2.5) cannot be reached");
    Error error;
    assert_false(map_plays_mode(map, MODE_HEIST, &error));
    assert_mentions(error.text, "it lacks an exit");
    assert_true(map_plays_mode(map, MODE_TEAMS, &error));
    assert_int_equal(map_default_mode(map), MODE_DEATHMATCH);
}

TEST(a_patrol_point_out_of_reach_is_named_and_skipped)
{
    DRAW("S...#.....#.");
    add_patrol(KIND_GUARD, vec2(5.5F, 0.5F), vec2(11.5F, 0.5F));
    map_add_route_point(map, vec2(9.5F, 0.5F));
    check();
    assert_noted(&warnings, "patrol point 2 of guard at (5.5, 0.5), at (11.5, 0.5), cannot be");
    assert_int_equal(map->objects[1].route_count, 2);
    assert_vec2(map_route_point(map, &map->objects[1], 1), 9.5, 0.5, 0);
}

TEST(a_spawn_in_a_wall_moves_to_the_floor)
{
    DRAW("##....");
    map_add_object(map, MAP_SPAWN, vec2(1.5F, 0.5F));
    check();
    assert_noted(&warnings, "spawn at (1.5, 0.5) is inside a wall");
    assert_vec2(map->objects[0].position, 2.5, 0.5, 0);
}

TEST(a_heist_does_not_start_at_a_spawn_that_is_cut_off)
{
    DRAW("S.=S.S.TX");
    check();
    assert_noted(&warnings, "spawn at (0.5, 0.5) cannot be reached");
    assert_true(map->objects[0].arena_only);
    assert_false(map->objects[1].arena_only);
}

TEST(missing_spawns_go_on_the_largest_floor_and_out_of_sight)
{
    DRAW("..#.......G.........");
    check();
    assert_noted(&warnings, "no objects of class spawn");
    assert_true(map_count(map, MAP_SPAWN) >= 3);
    for (int i = 1; i < map->object_count; i++) {
        assert_in_range((int)map->objects[i].position.x, 3, 9);
    }
}

TEST(a_cone_over_a_spawn_is_named_but_not_through_a_wall_or_backwards)
{
    DRAW("G...=...S....");
    check();
    assert_noted(&warnings, "spawn at (8.5, 0.5) is in sight of guard at (0.5, 0.5)");
    DRAW("G...#...S....");
    check();
    assert_no_notes(&warnings);
    DRAW("S...G");
    check();
    assert_no_notes(&warnings);
}

TEST(a_patrol_that_passes_a_spawn_in_mid_leg_is_named)
{
    DRAW("..............................", //
         "##############S###############");
    add_patrol(KIND_GUARD, vec2(0.5F, 0.5F), vec2(29.5F, 0.5F));
    check();
    assert_noted(&warnings, "is in sight of guard");
}

TEST(a_map_without_floor_is_an_error)
{
    DRAW("##.", //
         "###");
    check();
    assert_noted(&errors, "no floor");
}

TEST(a_flood_of_notes_ends_with_a_count)
{
    warnings = (Notes){0};
    for (int i = 0; i < NOTES_KEPT_MAX + 6; i++) {
        notes_add(&warnings, "note\n%d", i);
    }
    assert_string_equal(warnings.lines[0], "note 0");
    assert_string_equal(warnings.lines[warnings.count - 1], "and 7 more, which --check-map lists");
}

TEST(a_body_in_the_masks_hollow_touches_only_its_bounds)
{
    MapObject exhibit = {.role = MAP_EXHIBIT, .position = {5, 5}, .size = {4, 4}, .text = "mask"};
    PixelMask pixels;
    Shape mask = map_exhibit_shape(&exhibit, &pixels);
    Shape inside = shape_circle((Circle){{5, 5}, 0.4F});
    assert_false(shape_overlaps(mask, inside));
    assert_true(shape_overlaps(shape_box(shape_bounds(mask)), inside));
    assert_false(shape_overlaps(mask, shape_circle((Circle){{5, 6.6F}, 0.4F})));
    assert_true(shape_overlaps(mask, shape_circle((Circle){{5, 3.4F}, 0.4F})));
}

TEST(a_route_through_a_narrow_door_is_named_even_with_a_way_round)
{
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        DRAW("....#.....#S", //
             "..........#.", //
             "....#.....#.", //
             "....#.....#.", //
             "............", //
             "............", //
             "............");
        add_patrol(is_wide ? KIND_TROLL : KIND_GUARD, vec2(1.5F, 1.5F), vec2(7.5F, 1.5F));
        check();
        assert_int_equal(warnings.count, is_wide);
    }
    assert_noted(&warnings, "troll at (1.5, 1.5) is too narrow for it at (4.5, 1.5)");
}

TEST(a_barrel_that_plugs_a_doorway_is_named_even_with_a_way_round)
{
    DRAW("S..#...", //
         "...B...", //
         "...#...", //
         ".......");
    check();
    assert_int_equal(warnings.count, 1);
    assert_noted(&warnings, "barrel at (3.5, 1.5) plugs a doorway");
    DRAW("S..#...", //
         "...B...", //
         ".......", //
         "...#...");
    check();
    assert_no_notes(&warnings);
}

static void add_keyed(EntityKind kind, float x, Lock lock)
{
    MapObject *object = map_add_entity(map, kind, vec2(x, 0.5F));
    object->size = vec2(1, 1);
    spawn_keys_put(&object->keys, SPAWN_LOCK, lock);
}

TEST(a_treasure_has_no_way_back_if_the_key_is_behind_its_own_door)
{
    DRAW("S.T......X");
    add_keyed(KIND_DOOR, 5.5F, LOCK_RED);
    add_keyed(KIND_KEY, 7.5F, LOCK_RED);
    check();
    assert_noted(&warnings, "key at (7.5, 0.5) cannot be reached");
    assert_noted(&warnings, "treasure at (2.5, 0.5) has no way back");
    add_keyed(KIND_KEY, 3.5F, LOCK_RED);
    check();
    assert_no_notes(&warnings);
}

TEST(a_lock_with_no_key_and_a_wire_with_no_switch_are_named)
{
    DRAW("S.TX......");
    add_keyed(KIND_DOOR, 6.5F, LOCK_BLUE);
    strcpy(map_add_entity(map, KIND_LAMP, vec2(1.5F, 0.5F))->keys.wired_to, "mains");
    check();
    assert_int_equal(warnings.count, 2);
    assert_noted(&warnings, "door at (6.5, 0.5) has a blue lock, and there is no such key");
    assert_noted(&warnings, "is wired to \"mains\", and no switch has that name");
}

TEST(the_places_of_a_note_are_found_but_not_in_a_name)
{
    const char *text = "guard \"(9, 9)\" at (1.5, -2.0) (or so), from (3, 4) on";
    Vec2 place;
    assert_true(note_next_place(&text, &place));
    assert_true(vec2_equal(place, vec2(1.5F, -2)));
    assert_true(note_next_place(&text, &place));
    assert_true(vec2_equal(place, vec2(3.5F, 4.5F)));
    assert_false(note_next_place(&text, &place));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_map_has_no_notes),
        cmocka_unit_test(a_treasure_out_of_reach_is_named_and_left_out),
        cmocka_unit_test(what_lies_behind_a_barrel_is_named_and_kept),
        cmocka_unit_test(a_troll_needs_a_door_two_tiles_wide),
        cmocka_unit_test(crates_are_measured_where_they_stand_and_not_at_the_centres_of_tiles),
        cmocka_unit_test(every_spawn_is_tested_for_sight),
        cmocka_unit_test(nobody_squeezes_between_two_corners),
        cmocka_unit_test(a_patrol_point_out_of_reach_is_named_and_skipped),
        cmocka_unit_test(a_spawn_in_a_wall_moves_to_the_floor),
        cmocka_unit_test(a_heist_does_not_start_at_a_spawn_that_is_cut_off),
        cmocka_unit_test(missing_spawns_go_on_the_largest_floor_and_out_of_sight),
        cmocka_unit_test(a_cone_over_a_spawn_is_named_but_not_through_a_wall_or_backwards),
        cmocka_unit_test(a_patrol_that_passes_a_spawn_in_mid_leg_is_named),
        cmocka_unit_test(a_map_without_floor_is_an_error),
        cmocka_unit_test(a_flood_of_notes_ends_with_a_count),
        cmocka_unit_test(a_body_in_the_masks_hollow_touches_only_its_bounds),
        cmocka_unit_test(a_route_through_a_narrow_door_is_named_even_with_a_way_round),
        cmocka_unit_test(a_barrel_that_plugs_a_doorway_is_named_even_with_a_way_round),
        cmocka_unit_test(a_treasure_has_no_way_back_if_the_key_is_behind_its_own_door),
        cmocka_unit_test(a_lock_with_no_key_and_a_wire_with_no_switch_are_named),
        cmocka_unit_test(the_places_of_a_note_are_found_but_not_in_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
