#include "server/maps/generator/generator.h"

#include <stdlib.h>

#include "server/maps/map_check.h"
#include "shared/base/memory.h"
#include "tests/support/check_map.h"
#include "tests/support/slow_geometry.h"

#define BODY_RADIUS_M 0.4
#define DEGREES_PER_RADIAN (180 / 3.14159265358979323846)

static Map *generate(int side, uint64_t seed, int enemies)
{
    Tuning tuning = tuning_defaults();
    Error error = {0};
    Map *map = map_generate_random(side, seed, enemies, &tuning, &error);
    assert_string_equal(error.text, "");
    return map;
}

/* The distance to a crate or barrel. Anything else is no obstacle. */
static double obstacle_distance(const MapObject *object, Vec2 point)
{
    if (object->role != MAP_ENTITY || !vec2_within(object->position, point, 2)) {
        return INFINITY;
    }
    if (object->kind == KIND_BARREL) {
        return slow_circle_distance((Circle){object->position, kind_radius_m(KIND_BARREL)}, point);
    }
    return object->kind == KIND_CRATE ? slow_box_distance(map_object_turned_box(object), point)
                                      : INFINITY;
}

/* A copy of the tiles, with a low wall wherever an obstacle keeps a body off the centre. */
static TileGrid walkable_tiles(const Map *map)
{
    TileGrid tiles = tile_grid_copy(&map->tiles);
    for (int i = 0; i < map->object_count; i++) {
        for (int k = 0; k < 25; k++) {
            int x = (int)map->objects[i].position.x + k % 5 - 2;
            int y = (int)map->objects[i].position.y + k / 5 - 2;
            if (obstacle_distance(&map->objects[i], tile_centre(x, y)) < BODY_RADIUS_M) {
                tile_grid_set(&tiles, x, y, TILE_LOW_WALL);
            }
        }
    }
    return tiles;
}

static void fill(TileGrid *tiles, int x, int y)
{
    if (tile_grid_at(tiles, x, y) == TILE_FLOOR) {
        tile_grid_set(tiles, x, y, TILE_WALL);
        fill(tiles, x + 1, y);
        fill(tiles, x - 1, y);
        fill(tiles, x, y + 1);
        fill(tiles, x, y - 1);
    }
}

static void assert_connected(const Map *map)
{
    TileGrid tiles = walkable_tiles(map);
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (object->role <= MAP_EXIT || map_object_creatures(object) > 0) {
            assert_int_equal(tile_grid_under(&tiles, object->position), TILE_FLOOR);
        }
    }
    fill(&tiles, (int)map->objects[0].position.x, (int)map->objects[0].position.y);
    assert_null(memchr(tiles.tiles, TILE_FLOOR, (size_t)tiles.width * tiles.height));
    tile_grid_destroy(&tiles);
}

/* The line is 4 cm thick, so that its samples cannot slip past a corner that it touches. */
static bool line_is_blocked(const Map *map, Vec2 from, Vec2 to)
{
    int steps = (int)(vec2_distance(from, to) / 0.04F) + 1;
    Vec2 aside = vec2_scale(vec2_perp(vec2_direction(from, to)), 0.02F);
    for (int i = 0; i <= steps; i++) {
        Vec2 point = vec2_lerp(from, to, (float)i / (float)steps);
        if (tile_grid_under(&map->tiles, vec2_add(point, aside)) == TILE_WALL ||
            tile_grid_under(&map->tiles, vec2_sub(point, aside)) == TILE_WALL) {
            return true;
        }
    }
    for (int k = 0; k < map->object_count; k++) {
        for (int i = 0; map->objects[k].kind == KIND_CRATE && i <= steps; i++) {
            Vec2 point = vec2_lerp(from, to, (float)i / (float)steps);
            if (obstacle_distance(&map->objects[k], point) < 0) {
                return true;
            }
        }
    }
    return false;
}

static bool sees(const Map *map, EntityKind kind, Vec2 eye, double facing_deg, Vec2 spawn)
{
    /* The rules' own figures. A turret's 40 degrees sweep through 100 more. */
    static const struct {
        double fov_deg, range_m;
    } cones[KIND_COUNT] = {[KIND_GUARD] = {90, 10},
                           [KIND_TROLL] = {150, 8},
                           [KIND_CROW] = {360, 5},
                           [KIND_TURRET] = {140, 16}};
    if (vec2_distance(eye, spawn) >= cones[kind].range_m) {
        return false;
    }
    double bearing_deg = atan2f(spawn.y - eye.y, spawn.x - eye.x) * DEGREES_PER_RADIAN;
    return fabs(remainder(bearing_deg - facing_deg, 360)) <= cones[kind].fov_deg / 2 &&
           !line_is_blocked(map, spawn, eye);
}

static bool ever_sees(const Map *map, const MapObject *creature, Vec2 spawn)
{
    bool seen = creature->route_count == 0 &&
                sees(map, creature->kind, creature->position, creature->facing_deg, spawn);
    for (int leg = 0; leg + 1 < creature->route_count; leg++) {
        Vec2 from = map->points[creature->route_first + leg];
        Vec2 to = map->points[creature->route_first + leg + 1];
        double heading_deg = atan2f(to.y - from.y, to.x - from.x) * DEGREES_PER_RADIAN;
        for (int i = 0; i <= 16; i++) {
            Vec2 eye = vec2_lerp(from, to, (float)i / 16);
            seen |= sees(map, creature->kind, eye, heading_deg, spawn) ||
                    sees(map, creature->kind, eye, heading_deg + 180, spawn);
        }
    }
    return seen;
}

static void assert_spawns_unseen(const Map *map)
{
    for (int i = 0; i < map->object_count; i++) {
        for (int k = 0; map->objects[i].role == MAP_SPAWN && k < map->object_count; k++) {
            if (map_object_creatures(&map->objects[k]) > 0 &&
                ever_sees(map, &map->objects[k], map->objects[i].position)) {
                fail_msg("%s: %s sees %s", map->name, map_label(&map->objects[k]).text,
                         map_label(&map->objects[i]).text);
            }
        }
    }
}

static int count_creatures(const Map *map, EntityKind kind)
{
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        if (kind == KIND_NONE || map->objects[i].kind == kind) {
            count += map_object_creatures(&map->objects[i]);
        }
    }
    return count;
}

static int count_spawns(const Map *map, Team team)
{
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        count += map->objects[i].role == MAP_SPAWN && map->objects[i].team == team;
    }
    return count;
}

TEST(a_thousand_maps_are_connected_and_no_cone_covers_a_spawn)
{
    for (int seed = 0; seed < 1000; seed++) {
        Map *map = generate(16 + seed % 41, seed, MAP_ENEMIES_TO_SUIT);
        assert_connected(map);
        assert_spawns_unseen(map);
        assert_int_equal(map_default_mode(map), MODE_HEIST);
        assert_true(count_spawns(map, TEAM_BLUE) > 0 && count_spawns(map, TEAM_ORANGE) > 0);
        assert_true(count_creatures(map, KIND_NONE) > 0);
        map_destroy(map);
    }
}

TEST(the_standard_size_has_every_creature_and_enough_of_everything)
{
    for (int seed = 0; seed < 30; seed++) {
        Map *map = generate(48, seed, MAP_ENEMIES_TO_SUIT);
        for (EntityKind kind = KIND_GUARD; kind <= KIND_TURRET; kind++) {
            assert_true(count_creatures(map, kind) > 0);
        }
        assert_int_equal(map_count(map, MAP_SQUAD), 1);
        assert_true(map_count(map, MAP_SPAWN) >= 12);
        assert_true(map_count(map, MAP_TREASURE) >= 8);
        assert_true(map_count(map, MAP_BUSH) > 0);
        map_destroy(map);
    }
}

TEST(a_patrol_has_room_for_its_body_on_every_leg)
{
    for (int seed = 0; seed < 60; seed++) {
        Map *map = generate(16 + seed, seed, seed % 2 ? MAP_ENEMIES_TO_SUIT : 30);
        Terrain *terrain = map_build_obstacles(map);
        for (int i = 0; i < map->object_count; i++) {
            const MapObject *it = &map->objects[i];
            for (int leg = 0; leg < map_route_legs(it); leg++) {
                Circle body = {map_route_point(map, it, leg), kind_radius_m(it->kind)};
                assert_true(terrain_can_walk(terrain, body, map_route_point(map, it, leg + 1)));
            }
        }
        terrain_destroy(terrain);
        map_destroy(map);
    }
}

TEST(the_number_of_enemies_is_exact_whatever_the_crew)
{
    static const int cases[][2] = {{16, 0},  {16, 1},  {16, 20},  {48, 6},    {48, 8},
                                   {48, 11}, {48, 19}, {48, 300}, {160, 1000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Map *map = generate(cases[i][0], i, cases[i][1]);
        assert_int_equal(count_creatures(map, KIND_NONE), cases[i][1]);
        for (int k = 0; k < map->object_count; k++) {
            assert_int_equal(map->objects[k].min_players, 0);
        }
        assert_spawns_unseen(map);
        map_destroy(map);
    }
}

TEST(more_enemies_than_fit_is_an_error)
{
    Tuning tuning = tuning_defaults();
    Error error;
    assert_null(map_generate_random(16, 1, 500, &tuning, &error));
    assert_mentions(error.text, "of the 500 enemies: choose a larger map");
}

static bool same_tiles(const Map *a, const Map *b)
{
    return memcmp(a->tiles.tiles, b->tiles.tiles, (size_t)a->tiles.width * a->tiles.height) == 0;
}

TEST(the_seed_decides_the_map)
{
    Map *maps[] = {generate(64, 7, 40), generate(64, 7, 40), generate(64, 8, 40)};
    assert_true(same_tiles(maps[0], maps[1]));
    assert_false(same_tiles(maps[0], maps[2]));
    assert_int_equal(maps[0]->object_count, maps[1]->object_count);
    for (int i = 0; i < maps[0]->object_count; i++) {
        assert_string_equal(map_label(&maps[0]->objects[i]).text,
                            map_label(&maps[1]->objects[i]).text);
    }
    for (int i = 0; i < COUNT_OF(maps); i++) {
        map_destroy(maps[i]);
    }
}

static void assert_passes_the_check(Map *map)
{
    Tuning tuning = tuning_defaults();
    Notes warnings = {0};
    Notes errors = {0};
    map_check(map, &tuning, &warnings, &errors);
    assert_no_notes(&warnings);
    assert_no_notes(&errors);
    map_destroy(map);
}

TEST(the_map_check_finds_nothing_to_mend_at_any_size)
{
    for (int side = 16; side <= 40; side++) {
        assert_passes_the_check(map_generate_empty(side));
        assert_passes_the_check(generate(side, 1, MAP_ENEMIES_TO_SUIT));
    }
    assert_passes_the_check(map_generate_empty(MAP_SIDE_MAX));
    assert_passes_the_check(generate(MAP_SIDE_MAX, 1, MAP_ENEMIES_TO_SUIT));
}

TEST(an_empty_map_is_a_border_and_spawns)
{
    Map *map = map_generate_empty(20);
    for (int i = 0; i < 20 * 20; i++) {
        bool on_border = i % 20 == 0 || i % 20 == 19 || i / 20 == 0 || i / 20 == 19;
        assert_int_equal(map->tiles.tiles[i], on_border ? TILE_WALL : TILE_FLOOR);
    }
    assert_int_equal(map_count(map, MAP_SPAWN), map->object_count);
    assert_int_equal(count_spawns(map, TEAM_BLUE), count_spawns(map, TEAM_ORANGE));
    assert_int_equal(map_default_mode(map), MODE_DEATHMATCH);
    map_destroy(map);
}

TEST(a_crowd_is_listed_neighbour_by_neighbour_and_keeps_its_routes)
{
    enum { SIDE = 160, ENEMIES = 2000 };
    Map *map = generate(SIDE, 1, ENEMIES);
    Vec2 last = {0};
    int near_the_last = 0;
    int routes = 0;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (map_object_creatures(object) > 0) {
            near_the_last += vec2_within(object->position, last, 23);
            last = object->position;
        }
        if (object->route_count > 0) {
            routes++;
            assert_true(vec2_equal(map_route_point(map, object, 0), object->position));
        }
    }
    /* In no order, a circle of that radius would hold one in fifteen. */
    assert_true(near_the_last > ENEMIES * 3 / 4);
    assert_true(routes > ENEMIES / 4);
    map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_maps_are_connected_and_no_cone_covers_a_spawn),
        cmocka_unit_test(the_standard_size_has_every_creature_and_enough_of_everything),
        cmocka_unit_test(a_patrol_has_room_for_its_body_on_every_leg),
        cmocka_unit_test(the_number_of_enemies_is_exact_whatever_the_crew),
        cmocka_unit_test(more_enemies_than_fit_is_an_error),
        cmocka_unit_test(the_seed_decides_the_map),
        cmocka_unit_test(the_map_check_finds_nothing_to_mend_at_any_size),
        cmocka_unit_test(an_empty_map_is_a_border_and_spawns),
        cmocka_unit_test(a_crowd_is_listed_neighbour_by_neighbour_and_keeps_its_routes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
