#include "protocol/messages/map_blob.h"

#include <limits.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "protocol/messages/wire.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    COMPRESSION_LEVEL = 4,
    HEAD_BYTES_MAX = MAP_NAME_BYTES + 2 * MAP_TITLE_BYTES + 64,
    OBJECT_BYTES_MAX = MAP_TEXT_BYTES + 32,
    CORNER_BYTES = 8,
    OBJECT_LENGTH_ORDER = 7,
};

typedef struct {
    char name[MAP_NAME_BYTES];
    int width;
    int height;
    int object_count;
} Head;

static void code_head(Wire wire, Head *head)
{
    wire_text(wire, head->name, sizeof head->name);
    head->width = wire_int(wire, head->width, 1, MAP_SIDE_MAX);
    head->height = wire_int(wire, head->height, 1, MAP_SIDE_MAX);
    head->object_count = wire_int(wire, head->object_count, 0, MAP_OBJECTS_MAX);
}

static void code_object(Wire wire, MapObject *object)
{
    object->role = (MapRole)wire_int(wire, (int)object->role, 0, UINT8_MAX);
    object->kind = (EntityKind)wire_choice(wire, (int)object->kind, KIND_COUNT);
    wire_text(wire, object->text, sizeof object->text);
    object->position = wire_vec2(wire, object->position);
    object->size = wire_vec2(wire, object->size);
    object->facing_deg = wire_float(wire, object->facing_deg);
}

static void code_settings(Wire wire, MapSettings *settings)
{
    if (wire_has_more(wire)) {
        wire_text(wire, settings->title, sizeof settings->title);
        wire_text(wire, settings->author, sizeof settings->author);
        settings->look = (LookId)wire_choice(wire, (int)settings->look, LOOK_COUNT);
        settings->par_s = wire_int(wire, settings->par_s, 0, 1 << 20);
    }
}

/* Returns how many there are. */
static int code_corners(Wire wire, Vec2 *corners, int count)
{
    count = wire_int(wire, count, 0, MAP_OUTLINE_CORNERS_MAX);
    for (int i = 0; i < count; i++) {
        corners[i] = wire_vec2(wire, corners[i]);
    }
    return count;
}

static void write_object(BitWriter *writer, const Map *map, MapObject object)
{
    uint8_t bytes[OBJECT_BYTES_MAX + MAP_OUTLINE_CORNERS_MAX * CORNER_BYTES];
    BitWriter body = bit_writer(bytes, sizeof bytes);
    code_object((Wire){.writer = &body}, &object);
    if (object.corner_count > 0) {
        code_corners((Wire){.writer = &body}, map->corners + object.corner_first,
                     object.corner_count);
    }
    REQUIRE(!body.failed);
    bits_write_unsigned(writer, (uint32_t)bits_written_bytes(&body), OBJECT_LENGTH_ORDER);
    bits_write_bytes(writer, bytes, bits_written_bytes(&body));
}

static size_t tile_count(const Map *map)
{
    return (size_t)map->tiles.width * (size_t)map->tiles.height;
}

static void write_map(BitWriter *writer, const Map *map)
{
    Head head = {
        .width = map->tiles.width, .height = map->tiles.height, .object_count = map->object_count};
    memcpy(head.name, map->name, sizeof head.name);
    code_head((Wire){.writer = writer}, &head);
    bits_write_bytes(writer, map->tiles.tiles, tile_count(map));
    for (int i = 0; i < map->object_count; i++) {
        write_object(writer, map, map->objects[i]);
    }
    MapSettings settings = map->settings;
    code_settings((Wire){.writer = writer}, &settings);
}

BitWriter map_encode(const Map *map)
{
    size_t capacity = HEAD_BYTES_MAX + tile_count(map) +
                      (size_t)map->object_count * (OBJECT_BYTES_MAX + 2) +
                      (size_t)map->corner_count * CORNER_BYTES;
    BitWriter plain = bit_writer(NEW_ARRAY(uint8_t, capacity), capacity);
    write_map(&plain, map);
    REQUIRE(!plain.failed);
    return plain;
}

MapBlob map_blob_pack(const Map *map)
{
    const BitWriter plain = map_encode(map);
    const uint32_t plain_size = (uint32_t)bits_written_bytes(&plain);
    uLongf size = compressBound(plain_size);
    MapBlob blob = {.data = NEW_ARRAY(uint8_t, sizeof plain_size + size)};
    memcpy(blob.data, &plain_size, sizeof plain_size);
    REQUIRE(compress2(blob.data + sizeof plain_size, &size, plain.data, plain_size,
                      COMPRESSION_LEVEL) == Z_OK);
    blob.size = sizeof plain_size + size;
    blob.hash = map_blob_hash(blob.data, blob.size);
    free(plain.data);
    return blob;
}

void map_blob_release(MapBlob *blob)
{
    free(blob->data);
    *blob = (MapBlob){0};
}

MapHash map_blob_hash(const uint8_t *data, size_t size)
{
    REQUIRE(sodium_init() >= 0);
    MapHash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, data, size, NULL, 0);
    return hash;
}

/* It is the last member, and most objects end before it. */
static void read_outline(BitReader *body, Map *map, MapObject *area)
{
    if (bits_left_to_read(body) < CHAR_BIT) {
        return;
    }
    Vec2 corners[MAP_OUTLINE_CORNERS_MAX] = {0};
    Polygon outline = {corners, code_corners((Wire){.reader = body}, corners, 0)};
    if (outline.count > 0 && (outline.count < 3 || !map_set_outline(map, area, outline))) {
        body->failed = true;
    }
}

static void read_object(BitReader *reader, Map *map)
{
    size_t size = bits_read_unsigned(reader, OBJECT_LENGTH_ORDER);
    const uint8_t *bytes = bits_read_bytes(reader, size);
    if (bytes == NULL) {
        return;
    }
    BitReader body = bit_reader(bytes, size);
    MapObject object = {0};
    code_object((Wire){.reader = &body}, &object);
    if (object.role == MAP_EXIT || object.role == MAP_STATION) {
        read_outline(&body, map, &object);
    }
    reader->failed = body.failed || object.size.x < 0 || object.size.y < 0;
    if (!reader->failed && object.role < MAP_ROLE_COUNT) {
        *map_add_object(map, object.role, object.position) = object;
    }
}

static Map *read_map(BitReader *reader)
{
    Head head = {0};
    code_head((Wire){.reader = reader}, &head);
    const uint8_t *tiles = bits_read_bytes(reader, (size_t)head.width * (size_t)head.height);
    if (tiles == NULL) {
        return NULL;
    }
    Map *map = map_create(head.name, head.width, head.height);
    for (size_t i = 0; i < tile_count(map); i++) {
        map->tiles.tiles[i] = tiles[i] < TILE_WALL ? tiles[i] : TILE_WALL;
    }
    for (int i = 0; i < head.object_count && !reader->failed; i++) {
        read_object(reader, map);
    }
    code_settings((Wire){.reader = reader}, &map->settings);
    if (reader->failed) {
        map_destroy(map);
        return NULL;
    }
    return map;
}

Map *map_decode(const uint8_t *plain, size_t size)
{
    BitReader reader = bit_reader(plain, size);
    return read_map(&reader);
}

Map *map_blob_unpack(const uint8_t *data, size_t size, Error *error)
{
    uint32_t plain_size = UINT32_MAX;
    if (size > sizeof plain_size) {
        memcpy(&plain_size, data, sizeof plain_size);
    }
    if (plain_size > MAP_BLOB_BYTES_MAX) {
        error_set(error, "the map is damaged, or larger than %d MiB", MAP_BLOB_BYTES_MAX >> 20);
        return NULL;
    }
    uint8_t *plain = NEW_ARRAY(uint8_t, plain_size);
    uLongf inflated = plain_size;
    const bool whole =
        uncompress(plain, &inflated, data + sizeof plain_size, size - sizeof plain_size) == Z_OK &&
        inflated == plain_size;
    Map *map = whole ? map_decode(plain, plain_size) : NULL;
    free(plain);
    if (map == NULL) {
        error_set(error, "the map is damaged");
    }
    return map;
}

static void code_keys(Wire wire, MapObject *object)
{
    SpawnKeys *keys = &object->keys;
    object->route_loops = wire_bool(wire, object->route_loops);
    keys->given = wire_unsigned(wire, keys->given, 0);
    for (SpawnNumber number = 0; number < SPAWN_NUMBER_COUNT; number++) {
        if (spawn_keys_has(keys, number)) {
            keys->numbers[number] = wire_float(wire, (float)keys->numbers[number]);
        }
    }
    object->route_first = wire_int(wire, object->route_first, 0, MAP_CORNERS_MAX);
    object->route_count = wire_int(wire, object->route_count, 0, MAP_CORNERS_MAX);
}

BitWriter map_encode_whole(const Map *map)
{
    const BitWriter plain = map_encode(map);
    const size_t more = 16 + (size_t)map->object_count * sizeof(SpawnKeys) +
                        (size_t)map->point_count * CORNER_BYTES;
    BitWriter whole = bit_writer(NEW_ARRAY(uint8_t, plain.capacity + more), plain.capacity + more);
    free(plain.data);
    write_map(&whole, map);
    const Wire wire = {.writer = &whole};
    wire_int(wire, map->point_count, 0, MAP_CORNERS_MAX);
    for (int i = 0; i < map->point_count; i++) {
        wire_vec2(wire, map->points[i]);
    }
    for (int i = 0; i < map->object_count; i++) {
        MapObject object = map->objects[i];
        code_keys(wire, &object);
    }
    REQUIRE(!whole.failed);
    return whole;
}

Map *map_decode_whole(const uint8_t *plain, size_t size)
{
    BitReader reader = bit_reader(plain, size);
    Map *map = read_map(&reader);
    if (map == NULL) {
        return NULL;
    }
    const Wire wire = {.reader = &reader};
    map->point_count = wire_int(wire, 0, 0, MAP_CORNERS_MAX);
    map->points = memory_reserve(map->points, &map->point_capacity, map->point_count, sizeof(Vec2));
    for (int i = 0; i < map->point_count; i++) {
        map->points[i] = wire_vec2(wire, vec2(0, 0));
    }
    for (int k = 0; k < map->object_count; k++) {
        MapObject *object = &map->objects[k];
        code_keys(wire, object);
        reader.failed |= object->route_first + object->route_count > map->point_count;
    }
    if (reader.failed) {
        map_destroy(map);
        return NULL;
    }
    return map;
}
