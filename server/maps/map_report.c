#include "server/maps/map_report.h"

#include <jansson.h>
#include <stdlib.h>

#include "server/maps/map_check.h"
#include "server/maps/map_svg.h"
#include "shared/base/memory.h"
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

static void append_line(void *list, const char *line)
{
    json_array_append_new(list, json_string(line));
}

MapReport *map_report_create(const char *name, const MapOptions *options, Error *error)
{
    MapReport *report = NEW(MapReport);
    report->tuning = options->tuning;
    report->seed = options->seed;
    report->warnings = json_array();
    Notes warnings = {.listener = append_line, .context = report->warnings};
    report->map = mapload_unchecked(name, options, &warnings, error);
    if (!report->map) {
        map_report_destroy(report);
        return NULL;
    }
    report->wall_tiles = count_tiles(&report->map->tiles, TILE_WALL);
    map_check(report->map, &report->tuning, &warnings, &report->errors);
    if (warnings.total > NOTES_LISTED_MAX) {
        json_array_append_new(report->warnings,
                              json_sprintf("and %d more: the limit for a report is %d",
                                           warnings.total - NOTES_LISTED_MAX, NOTES_LISTED_MAX));
    }
    return report;
}

void map_report_destroy(MapReport *report)
{
    if (report) {
        map_destroy(report->map);
        json_decref(report->warnings);
        heat_destroy(&report->heat);
        free(report);
    }
}

void map_report_print_text(const MapReport *report, FILE *out)
{
    const Map *map = report->map;
    fprintf(out, "%s: %d by %d tiles\n", map->name, map->tiles.width, map->tiles.height);
    if (map->settings.title[0] != '\0') {
        fprintf(out, "  title: %s\n", map->settings.title);
    }
    if (map->settings.author[0] != '\0') {
        fprintf(out, "  author: %s\n", map->settings.author);
    }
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
    const Heat *heat = &report->heat;
    if (heat->width > 0) {
        fprintf(out, "  bots: rounds %d, seen %d, fell %d\n", heat->rounds, heat->totals[HEAT_SEEN],
                heat->totals[HEAT_FELL]);
    }
    for (size_t i = 0; i < json_array_size(report->warnings); i++) {
        fprintf(out, "warning: %s\n", json_string_value(json_array_get(report->warnings, i)));
    }
    for (int i = 0; i < report->errors.count; i++) {
        fprintf(out, "error: %s\n", report->errors.lines[i]);
    }
}

static json_t *notes_as_json(const Notes *notes)
{
    json_t *lines = json_array();
    for (int i = 0; i < notes->count; i++) {
        append_line(lines, notes->lines[i]);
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
    json_t *object = json_pack("{ss si si si si si si si si so sO so ss ss}",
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
        "warnings", report->warnings,
        "errors", notes_as_json(&report->errors),
        "title", map->settings.title,
        "author", map->settings.author);
    /* clang-format on */
    const Heat *heat = &report->heat;
    if (heat->width > 0) {
        json_object_set_new(object, "heat",
                            json_pack("{si si si}", "rounds", heat->rounds, "seen",
                                      heat->totals[HEAT_SEEN], "fell", heat->totals[HEAT_FELL]));
    }
    json_dumpf(object, out, JSON_COMPACT);
    fputc('\n', out);
    json_decref(object);
}

bool map_report_save_picture(const MapReport *report, const char *path, Error *error)
{
    FileData svg = map_svg_draw(report->map, &report->tuning, report->warnings, &report->heat);
    bool saved = file_write_atomically(path, svg.bytes, svg.size, error);
    free(svg.bytes);
    return saved;
}
