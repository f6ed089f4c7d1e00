#include "protocol/messages/map_blob.h"

#include <string.h>

#include "tests/support/check.h"

static Map *small_map(void)
{
    Map *map = map_create("yard", 20, 17);
    tile_grid_set(&map->tiles, 19, 16, TILE_WALL);
    tile_grid_set(&map->tiles, 3, 4, TILE_LOW_WALL);
    MapObject *crate = map_add_object(map, MAP_ENTITY, vec2(5.123456F, 6));
    crate->kind = KIND_CRATE;
    crate->size = vec2(1.1F, 2.2F);
    crate->facing_deg = 33.3F;
    memcpy(map_add_object(map, MAP_SIGN, vec2(1, 1))->text, "Keep out", 9);
    map_add_object(map, MAP_ENTITY, vec2(9, 9))->kind = KIND_GUARD;
    map_add_route_point(map, vec2(12, 9));
    MapObject *exit = map_add_object(map, MAP_EXIT, vec2(5, 12));
    exit->size = vec2(4, 4);
    map_set_outline(map, exit, (Polygon){(Vec2[]){{5, 10}, {7, 12}, {5, 14}, {3, 12}}, 4});
    return map;
}

TEST(a_client_gets_the_exact_ground_and_no_patrol_routes)
{
    Map *map = small_map();
    MapBlob blob = map_blob_pack(map);
    Error error;
    Map *copy = map_blob_unpack(blob.data, blob.size, &error);
    assert_non_null(copy);
    assert_string_equal(copy->name, "yard");
    assert_int_equal(copy->tiles.width, 20);
    assert_memory_equal(copy->tiles.tiles, map->tiles.tiles, 20 * 17);
    assert_int_equal(copy->object_count, 4);
    assert_near(copy->objects[0].position.x, 5.123456F, 0);
    assert_near(copy->objects[0].size.y, 2.2F, 0);
    assert_near(copy->objects[0].facing_deg, 33.3F, 0);
    assert_string_equal(copy->objects[1].text, "Keep out");
    assert_int_equal(copy->point_count, 0);
    assert_non_null(map_area_at(copy, MAP_EXIT, vec2(6.8F, 12)));
    assert_null(map_area_at(copy, MAP_EXIT, vec2(6.8F, 13.8F)));
    map_destroy(copy);
    map_blob_release(&blob);
    map_destroy(map);
}

/* Release 0.1 recorded a turned exit as its bounds, and kept the facing. */
TEST(an_exit_with_no_outline_is_upright_whatever_its_facing)
{
    Map *map = map_create("yard", 20, 17);
    *map_add_object(map, MAP_EXIT, vec2(0, 0)) =
        (MapObject){.role = MAP_EXIT, .position = {5, 5}, .size = {4, 4}, .facing_deg = 45};
    MapBlob blob = map_blob_pack(map);
    Error error;
    Map *copy = map_blob_unpack(blob.data, blob.size, &error);
    assert_non_null(map_area_at(copy, MAP_EXIT, vec2(6.9F, 6.9F)));
    map_destroy(copy);
    map_blob_release(&blob);
    map_destroy(map);
}

TEST(damage_changes_the_hash_and_never_crashes_the_reader)
{
    Map *map = small_map();
    MapBlob blob = map_blob_pack(map);
    Error error;
    for (size_t bit = 0; bit < blob.size * 8; bit++) {
        assert_null(map_blob_unpack(blob.data, bit / 8, &error));
        blob.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_memory_not_equal(map_blob_hash(blob.data, blob.size).bytes, blob.hash.bytes,
                                MAP_HASH_BYTES);
        Map *copy = map_blob_unpack(blob.data, blob.size, &error);
        if (copy != NULL) {
            terrain_destroy(map_build_terrain(copy, 0));
            map_destroy(copy);
        }
        blob.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    map_blob_release(&blob);
    map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_gets_the_exact_ground_and_no_patrol_routes),
        cmocka_unit_test(an_exit_with_no_outline_is_upright_whatever_its_facing),
        cmocka_unit_test(damage_changes_the_hash_and_never_crashes_the_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
