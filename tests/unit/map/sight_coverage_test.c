/* The index against the slow way, which casts rays from every creature to every place. */
#include "server/maps/sight_coverage.h"

#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "tests/support/check_map.h"

enum { SIDE = 40 };

static Vec2 any_place(Rng *rng)
{
    float x = rng_range(rng, 0, SIDE);
    float y = rng_range(rng, 0, SIDE);
    /* People snap to the grid, which is where rounding tells. */
    return rng_below(rng, 2) ? vec2(x, y) : vec2(floorf(2 * x) / 2, floorf(2 * y) / 2);
}

static Map *any_map(Rng *rng)
{
    static const EntityKind kinds[] = {KIND_GUARD, KIND_TURRET, KIND_CROW, KIND_TROLL};
    Map *map = map_create("scene", SIDE, SIDE);
    for (int walls = rng_below(rng, 500); walls > 0; walls--) {
        int cell = rng_below(rng, SIDE * SIDE);
        tile_grid_set(&map->tiles, cell % SIDE, cell / SIDE, TILE_WALL);
    }
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        map_add_entity(map, kinds[i], any_place(rng))->facing_deg = rng_range(rng, -180, 180);
    }
    for (int i = 0; i < 6; i++) {
        MapObject *crate = map_add_entity(map, KIND_CRATE, any_place(rng));
        crate->size = vec2(2, 4);
        crate->facing_deg = i % 2 ? rng_range(rng, 0, 90) : 0;
    }
    for (int i = 0; i < 2; i++) {
        Vec2 start = any_place(rng);
        map_add_object(map, i == 0 ? MAP_SQUAD : MAP_ENTITY, start)->kind = KIND_GUARD;
        map_add_route_point(map, start);
        map_add_route_point(map, any_place(rng));
    }
    return map;
}

TEST(the_index_finds_the_same_creature_as_the_slow_way)
{
    Rng rng = rng_make(7);
    Tuning tuning = tuning_defaults();
    int seen = 0;
    int places = 0;
    for (int trial = 0; trial < 60; trial++) {
        Map *map = any_map(&rng);
        Terrain *terrain = map_build_obstacles(map);
        Coverage coverage = {map, terrain, &tuning};
        CoverageIndex *index = coverage_index_create(coverage);
        for (int i = 0; i < 100; i++) {
            Vec2 place = any_place(&rng);
            if (terrain_depth(terrain, (Circle){place, kind_radius_m(KIND_PLAYER)}, 0) == 0) {
                const MapObject *found;
                assert_true(coverage_index_find(index, place, &found));
                assert_ptr_equal(found, coverage_find(&coverage, place));
                seen += found != NULL;
                places++;
            }
        }
        coverage_index_destroy(index);
        terrain_destroy(terrain);
        map_destroy(map);
    }
    assert_in_range(seen, places / 5, places * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_the_same_creature_as_the_slow_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
