#include "server/maps/mapload.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/map_check.h"
#include "server/maps/tiled/document.h"
#include "server/maps/tiled/tiled.h"
#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/text_file.h"

typedef enum {
    DRAWN, /* In Tiled. */
    RANDOM,
    EMPTY
} Origin;

static Origin origin_of(const char *name)
{
    char family[sizeof "random"] = "";
    size_t length = strcspn(name, ":");
    if (name[length] == ':' && length < sizeof family) {
        memcpy(family, name, length);
    }
    return text_equal_ignoring_case(family, "random")  ? RANDOM
           : text_equal_ignoring_case(family, "empty") ? EMPTY
                                                       : DRAWN;
}

static bool parse_side(const char *name, int *side, Error *error)
{
    double number;
    if (!text_to_number(strchr(name, ':') + 1, &number) || number != floor(number) ||
        number < MAP_GENERATED_SIDE_MIN || number > MAP_SIDE_MAX) {
        return error_set(error, "map %s: the size must be a whole number from %d to %d", name,
                         MAP_GENERATED_SIDE_MIN, MAP_SIDE_MAX);
    }
    *side = (int)number;
    return true;
}

static Map *generate(const char *name, const MapOptions *options, Error *error)
{
    int side = 0;
    if (!parse_side(name, &side, error)) {
        return NULL;
    }
    if (origin_of(name) == EMPTY) {
        return map_generate_empty(side);
    }
    return map_generate_random(side, options->seed, options->enemies, &options->tuning, error);
}

static const ShippedFile *find_shipped(const char *name)
{
    for (const ShippedFile *file = shipped_files; file->name; file++) {
        if (text_equal_ignoring_case(file->name, name)) {
            return file;
        }
    }
    return NULL;
}

static void explain_unknown(const char *name, Error *error)
{
    error_set(error, "no map or file is named %s; choose a Tiled file, random:SIZE, empty:SIZE",
              name);
    for (int i = 0; i < catalogue_count(); i++) {
        error_set(error, "%s%s%s", error->text, i + 1 < catalogue_count() ? ", " : " or ",
                  catalogue_entry(i)->name);
    }
}

static Map *read_file(const char *path, const char *wall_layer, Notes *warnings, Error *error)
{
    FileData text;
    if (!strpbrk(path, "./") && !file_exists(path)) {
        explain_unknown(path, error);
        return NULL;
    }
    if (!text_file_read(path, TILED_BYTES_MAX, &text, error)) {
        return NULL;
    }
    /* Players are told the map's name, and have no business with the host's folders. */
    const char *slash = strrchr(path, '/');
    TiledSource source = {slash ? slash + 1 : path, path, text.bytes,
                          wall_layer && *wall_layer ? wall_layer : NULL, false};
    Map *map = tiled_read(source, warnings, error);
    free(text.bytes);
    return map;
}

MapOptions map_options_defaults(void)
{
    return (MapOptions){.enemies = MAP_ENEMIES_TO_SUIT, .tuning = tuning_defaults()};
}

bool mapload_name_is_valid(const char *name, Error *error)
{
    if (name[0] == '\0') {
        return error_set(error, "the map's name is empty");
    }
    int side;
    return origin_of(name) == DRAWN || parse_side(name, &side, error);
}

bool mapload_name_is_random(const char *name)
{
    return origin_of(name) == RANDOM;
}

Map *mapload_unchecked(const char *name, const MapOptions *options, Notes *warnings, Error *error)
{
    if (origin_of(name) != DRAWN) {
        return generate(name, options, error);
    }
    const ShippedFile *file = find_shipped(name);
    if (file) {
        return tiled_read((TiledSource){file->name, file->name, file->text, NULL, true}, warnings,
                          error);
    }
    return read_file(name, options->wall_layer, warnings, error);
}

Map *mapload(const char *name, const MapOptions *options, Notes *warnings, Error *error)
{
    Notes unheeded = {0};
    Notes errors = {0};
    warnings = warnings ? warnings : &unheeded;
    Map *map = mapload_unchecked(name, options, warnings, error);
    if (map && origin_of(name) == DRAWN) {
        map_check(map, &options->tuning, warnings, &errors);
    }
    if (errors.count > 0) {
        error_set(error, "%s: %s", name, errors.lines[0]);
        map_destroy(map);
        return NULL;
    }
    return map;
}

static void add_file(void *files, const char *path)
{
    file_set_add(files, "a file that the map uses", path);
}

static void add_tileset(FileSet *files, const char *from, const json_t *tileset)
{
    const char *source = document_text(tileset, "source");
    char path[FILE_PATH_BYTES];
    if (source[0] != '\0' && file_path_beside(from, source, path, sizeof path)) {
        add_file(files, path);
    }
}

/* A load reads only the tilesets that it needs, and Tiled needs them all. */
static void add_tilesets(FileSet *files, const char *path)
{
    FileData text;
    Error ignored;
    if (!text_file_read(path, TILED_BYTES_MAX, &text, &ignored)) {
        return;
    }
    json_t *root = document_parse(text.bytes, path, &ignored);
    free(text.bytes);
    add_tileset(files, path, json_object_get(root, "tileset"));
    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        add_tileset(files, path, json_array_get(tilesets, i));
    }
    json_decref(root);
}

void map_files_add(FileSet *files, const char *path, const MapOptions *options)
{
    const int first_read = files->count;
    Notes warnings = {0};
    Error ignored;
    file_observe_reads(add_file, files);
    Map *map = mapload_unchecked(path, options, &warnings, &ignored);
    file_observe_reads(NULL, NULL);
    if (map != NULL) {
        map_destroy(map);
    }
    for (int i = first_read, end = files->count; i < end; i++) {
        add_tilesets(files, files->files[i].path);
    }
}
