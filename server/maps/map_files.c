#include "server/maps/map_files.h"

#include <stdlib.h>

#include "server/maps/document.h"
#include "server/maps/tiled_limits.h"
#include "shared/platform/text_file.h"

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
