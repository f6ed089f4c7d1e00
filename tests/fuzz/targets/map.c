/* A Tiled map in XML or JSON, then a tileset and a template that it may refer to, and its project.
 * A map that passes the check is sent as a client would get it, and played for a few ticks. */
#include "protocol/messages/map_blob.h"
#include "server/maps/map_check.h"
#include "server/maps/mapload.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/scratch.h"
#include "tests/fuzz/target.h"

enum {
    CHECKED_TILES_MAX = 64 * 64, /* A larger map is only read: it is slower, and no different. */
    SEATS = 2,
    TICKS = 4,
};

static const char *const FILE_NAMES[] = {"map", "tileset", "template", "game.tiled-project"};

static void expect_clean_notes(const Notes *notes)
{
    for (int i = 0; i < notes->count; i++) {
        expect_clean_text(notes->lines[i]);
    }
}

static void expect_clients_to_accept(const Map *map)
{
    MapBlob blob = map_blob_pack(map);
    Error error;
    Map *received = map_blob_unpack(blob.data, blob.size, &error);
    REQUIRE(received != NULL);
    terrain_destroy(map_build_terrain(received, 0));
    map_destroy(received);
    map_blob_release(&blob);
}

static void play(const Map *map, ModeId mode)
{
    WorldOptions options = {.seed = 1, .seat_count = SEATS, .tuning = tuning_defaults()};
    options.tuning.round_warmup = 0;
    World *world = world_create(&options, map, mode);
    const Input inputs[SEATS] = {
        {.move_x = INPUT_MOVE_FULL, .buttons = BUTTON_WEAPON(WEAPON_BLASTER)},
        {.move_y = INPUT_MOVE_FULL, .buttons = BUTTON_WEAPON(WEAPON_GRENADE)},
    };
    for (int seat = 0; seat < SEATS; seat++) {
        world_join(world, "Ann", false);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        world_step(world, inputs);
        expect_sound_world(world);
    }
    world_destroy(world);
}

static bool check_and_play(Map *map, const Tuning *tuning, ModeId mode, Notes *warnings)
{
    Notes errors = {0};
    map_check(map, tuning, warnings, &errors);
    expect_clean_notes(&errors);
    if (errors.count > 0) {
        return false;
    }
    expect_clients_to_accept(map);
    Error error;
    play(map, map_plays_mode(map, mode, &error) ? mode : map_default_mode(map));
    return true;
}

bool target_run(Bytes input)
{
    ModeId mode = (ModeId)(input.size % MODE_COUNT);
    for (int i = 0; i < COUNT_OF(FILE_NAMES); i++) {
        Bytes file = input;
        if (!script_next(&input, &file) && i + 1 == COUNT_OF(FILE_NAMES)) {
            file = (Bytes){(const uint8_t *)"{}", 2}; /* So that no folder above is searched. */
        }
        scratch_write(FILE_NAMES[i], file);
    }
    MapOptions options = map_options_defaults();
    Notes warnings = {0};
    Error error;
    Map *map = mapload_unchecked(FILE_NAMES[0], &options, &warnings, &error);
    if (map == NULL) {
        expect_clean_text(error.text);
        return false;
    }
    bool played = map->tiles.width * map->tiles.height <= CHECKED_TILES_MAX &&
                  check_and_play(map, &options.tuning, mode, &warnings);
    expect_clean_notes(&warnings);
    map_destroy(map);
    return played;
}

/* One small map for each kind of entity. */
void target_make_seeds(SeedSink *sink)
{
    for (EntityKind kind = KIND_NONE; kind < KIND_COUNT; kind++) {
        if (!kind_is_placeable(kind)) {
            continue;
        }
        Buffer seed = {0};
        buffer_printf(
            &seed,
            "<map width='24' height='6' tilewidth='1' tileheight='1'>"
            "<objectgroup name='walls'><object x='11' width='1' height='4'/></objectgroup>"
            "<objectgroup><object class='spawn' x='2' y='2'/>"
            "<object class='%s' x='20' y='2'/></objectgroup></map>",
            kind_name(kind));
        sink(script_bytes(&seed));
        buffer_release(&seed);
    }
}
