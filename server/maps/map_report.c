#include "server/maps/map_report.h"

#include <jansson.h>
#include <stdlib.h>

#include "server/maps/picture.h"
#include "shared/base/memory.h"
#include "shared/game/map/check.h"
#include "shared/game/map/map_modes.h"
#include "shared/platform/file.h"

static int count_tiles(const TileGrid *tiles, Tile tile)
{
    int count = 0;
    for (int i = 0; i < tiles->width * tiles->height; i++) {
        count += tiles->tiles[i] == tile;
    }
    return count;
}

static int count_creatures(const Map *map)
{
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        count += map_object_creatures(&map->objects[i]);
    }
    return count;
}

static bool plays(const MapReport *report, ModeId mode)
{
    Error lack;
    return report->errors.count == 0 && map_plays_mode(report->map, mode, &lack);
}

MapReport *map_report_create(const char *name, const MapOptions *options, Error *error)
{
    MapReport *report = NEW(MapReport);
    report->tuning = options->tuning;
    report->map = mapload_unchecked(name, options, &report->warnings, error);
    if (!report->map) {
        free(report);
        return NULL;
    }
    report->wall_tiles = count_tiles(&report->map->tiles, TILE_WALL);
    map_check(report->map, &report->tuning, &report->warnings, &report->errors);
    return report;
}

void map_report_destroy(MapReport *report)
{
    if (report) {
        map_destroy(report->map);
        free(report);
    }
}

static void print_notes(const Notes *notes, const char *severity, FILE *out)
{
    for (int i = 0; i < notes->count; i++) {
        fprintf(out, "%s: %s\n", severity, notes->lines[i]);
    }
}

void map_report_print_text(const MapReport *report, FILE *out)
{
    const Map *map = report->map;
    fprintf(out, "%s: %d by %d tiles\n", map->name, map->tiles.width, map->tiles.height);
    fprintf(out, "  walls %d, low walls %d\n", report->wall_tiles,
            count_tiles(&map->tiles, TILE_LOW_WALL));
    fprintf(out, "  spawns %d, treasure places %d, exits %d, creatures %d\n",
            map_count(map, MAP_SPAWN), map_count(map, MAP_TREASURE), map_count(map, MAP_EXIT),
            count_creatures(map));
    fputs(report->errors.count > 0 ? "  cannot be played" : "  modes:", out);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (plays(report, mode)) {
            fprintf(out, " %s", mode_name(mode));
        }
    }
    fputc('\n', out);
    print_notes(&report->warnings, "warning", out);
    print_notes(&report->errors, "error", out);
}

static json_t *notes_as_json(const Notes *notes)
{
    json_t *lines = json_array();
    for (int i = 0; i < notes->count; i++) {
        json_array_append_new(lines, json_string(notes->lines[i]));
    }
    return lines;
}

void map_report_print_json(const MapReport *report, FILE *out)
{
    const Map *map = report->map;
    json_t *modes = json_array();
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (plays(report, mode)) {
            json_array_append_new(modes, json_string(mode_name(mode)));
        }
    }
    /* clang-format off */
    json_t *object = json_pack("{ss si si si si si si si si so so so}",
        "name", map->name,
        "width", map->tiles.width,
        "height", map->tiles.height,
        "wall_tiles", report->wall_tiles,
        "low_wall_tiles", count_tiles(&map->tiles, TILE_LOW_WALL),
        "spawns", map_count(map, MAP_SPAWN),
        "treasures", map_count(map, MAP_TREASURE),
        "exits", map_count(map, MAP_EXIT),
        "creatures", count_creatures(map),
        "modes", modes,
        "warnings", notes_as_json(&report->warnings),
        "errors", notes_as_json(&report->errors));
    /* clang-format on */
    json_dumpf(object, out, JSON_COMPACT);
    fputc('\n', out);
    json_decref(object);
}

bool map_report_save_picture(const MapReport *report, const char *path, Error *error)
{
    FileData svg = picture_draw(report->map, &report->tuning);
    bool saved = file_write_atomically(path, svg.bytes, svg.size, error);
    free(svg.bytes);
    return saved;
}
