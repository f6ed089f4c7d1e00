#include "server/maps/map_kit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "server/maps/kit/kit_files.h"
#include "shared/base/memory.h"
#include "shared/platform/file.h"

static const struct {
    const char *name;
    void (*fill)(Buffer *out);
} fixed_files[] = {
    {MAP_KIT_MAP, kit_first_map},         {MAP_KIT_PROJECT, kit_project},
    {KIT_OBJECT_TYPES, kit_object_types}, {KIT_TILESET, kit_tileset},
    {KIT_TILE_IMAGE, kit_tile_image},     {KIT_SESSION, kit_session},
};

enum { NAME_BYTES_MAX = 64 };

typedef struct {
    char path[FILE_PATH_BYTES];
    Buffer contents;
} KitFile;

static int compose(const char *folder, KitFile *files)
{
    int count = 0;
    for (; count < COUNT_OF(fixed_files); count++) {
        snprintf(files[count].path, FILE_PATH_BYTES, "%s/%s", folder, fixed_files[count].name);
        fixed_files[count].fill(&files[count].contents);
    }
    for (int i = 0; i < MAP_CLASS_COUNT; i++) {
        MapObject sample = {0};
        const int shapes =
            map_class_at(i, &sample) ? 1 + map_object_has(&sample, TRAIT_PATROLS) : 0;
        for (int as_route = 0; as_route < shapes; as_route++, count++) {
            snprintf(files[count].path, FILE_PATH_BYTES, "%s/templates/%s%s.tx", folder,
                     map_object_class(&sample), as_route ? "-route" : "");
            kit_template(&sample, as_route, &files[count].contents);
        }
    }
    return count;
}

static bool is_free(const char *path, Error *error)
{
    struct stat found;
    return lstat(path, &found) != 0 ||
           error_set(error, "%s exists, so nothing is written: choose another folder", path);
}

static bool create(const KitFile *file, Error *error)
{
    file_make_folders_for(file->path);
    FILE *out = fopen(file->path, "wbx");
    if (out == NULL) {
        return error_set(error, "cannot write %s: %s", file->path, strerror(errno));
    }
    const size_t size = (size_t)file->contents.length;
    const bool is_whole = fwrite(file->contents.bytes, 1, size, out) == size;
    if (fclose(out) != 0 || !is_whole) {
        error_set(error, "cannot write %s: %s", file->path, strerror(errno));
        (void)remove(file->path);
        return false;
    }
    return true;
}

static bool create_all(const KitFile *files, int count, Error *error)
{
    for (int i = 0; i < count; i++) {
        if (!is_free(files[i].path, error)) {
            return false;
        }
    }
    for (int i = 0; i < count; i++) {
        if (!create(&files[i], error)) {
            /* Half a project would be in the way of the next try. */
            while (i-- > 0) {
                (void)remove(files[i].path);
            }
            return false;
        }
    }
    return true;
}

bool map_kit_write(const char *folder, Error *error)
{
    if (folder[0] == '\0' || strlen(folder) >= FILE_PATH_BYTES - NAME_BYTES_MAX) {
        return error_set(error, "the name of the new map's folder is %s",
                         folder[0] ? "too long" : "empty");
    }
    KitFile *files = NEW_ARRAY(KitFile, COUNT_OF(fixed_files) + 2 * MAP_CLASS_COUNT);
    const int count = compose(folder, files);
    const bool written = create_all(files, count, error);
    for (int i = 0; i < count; i++) {
        buffer_release(&files[i].contents);
    }
    free(files);
    return written;
}
