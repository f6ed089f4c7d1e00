#include "server/maps/tiled/project.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/tiled/document.h"
#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/text.h"
#include "shared/platform/text_file.h"

#define SUFFIX ".tiled-project"

enum { FLAGS_MAX = 32 };

static json_t *read_document(const char *path, Error *error)
{
    FileData text;
    if (!text_file_read(path, TILED_BYTES_MAX, &text, error)) {
        return NULL;
    }
    json_t *root = document_parse_list(text.bytes, path, error);
    free(text.bytes);
    return root;
}

static void add_class(Project *project, const json_t *type, const char *members_key)
{
    json_object_set_new(project->defaults, name_key(document_text(type, "name")).text,
                        property_list_read(json_object_get(type, members_key)));
}

/* Before Tiled 1.9 they have a file of their own. */
static void read_object_types(TiledReader *reader, Project *project, const char *from,
                              const char *name)
{
    char path[FILE_PATH_BYTES];
    if (!*name || !file_path_beside(from, name, path, sizeof path)) {
        return;
    }
    Error error;
    json_t *root = read_document(path, &error);
    if (!root) {
        notes_add(reader->warnings, "the project's object types are ignored: %s", error.text);
    }
    const json_t *types = json_is_array(root) ? root : json_object_get(root, "objecttypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        add_class(project, json_array_get(types, i), "properties");
    }
    json_decref(root);
}

static bool is_class_for_objects(const json_t *type)
{
    const json_t *uses = json_object_get(type, "useAs");
    bool found = !uses;
    for (size_t i = 0; i < json_array_size(uses); i++) {
        const char *use = json_string_value(json_array_get(uses, i));
        found |= use && (strcmp(use, "object") == 0 || strcmp(use, "tile") == 0);
    }
    return found && strcmp(document_text(type, "type"), "class") == 0;
}

static void read_types(TiledReader *reader, Project *project, const char *path, const json_t *root)
{

    const json_t *types = json_object_get(root, "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        json_t *type = json_array_get(types, i);
        if (is_class_for_objects(type)) {
            add_class(project, type, "members");
        } else if (json_object_get(type, "values")) {
            json_object_set(project->enums, document_text(type, "name"), type);
        }
    }
    /* Last, because in Tiled they replace a class of the same name. */
    read_object_types(reader, project, path, document_text(root, "objectTypesFile"));
}

/* `map_folder` is a real path. */
static bool lists_folder(const json_t *root, const char *path, const char *map_folder)
{
    const json_t *folders = json_object_get(root, "folders");
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const char *name = json_string_value(json_array_get(folders, i));
        char joined[FILE_PATH_BYTES];
        char real[PATH_MAX];
        if (name && file_path_beside(path, name, joined, sizeof joined) && realpath(joined, real) &&
            strncmp(map_folder, real, strlen(real)) == 0 && strchr("/", map_folder[strlen(real)])) {
            return true;
        }
    }
    return false;
}

static int is_project_file(const struct dirent *entry)
{
    const char *suffix = strrchr(entry->d_name, '.');
    return suffix && entry->d_name[0] != '.' && text_equal_ignoring_case(suffix, SUFFIX);
}

/* Returns whether the folder holds the map's project. */
static bool search_folder(TiledReader *reader, Project *project, const char *folder,
                          const char *map_folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_project_file, alphasort);
    bool is_beside = strcmp(folder, map_folder) == 0;
    const char *chosen = NULL;
    for (int i = 0; i < count && i < TILED_FILES_MAX; i++) {
        char path[PATH_MAX + sizeof entries[i]->d_name];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        Error error;
        json_t *root = read_document(path, &error);
        if (!root) {
            notes_add(reader->warnings, "a project's defaults are ignored: %s", error.text);
        } else if (is_beside || lists_folder(root, path, map_folder)) {
            if (chosen) {
                notes_add(reader->warnings, "%s is ignored: the defaults are taken from %s", path,
                          chosen);
            } else {
                chosen = entries[i]->d_name;
                read_types(reader, project, path, root);
            }
        }
        json_decref(root);
    }
    bool found = chosen != NULL;
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free((void *)entries);
    return found;
}

Project project_find(TiledReader *reader)
{
    Project project = {json_object(), json_object()};
    char folder[FILE_PATH_BYTES];
    char map_folder[PATH_MAX];
    if (reader->built_in || !file_path_beside(reader->path, ".", folder, sizeof folder) ||
        !realpath(folder, map_folder)) {
        return project;
    }
    snprintf(folder, sizeof folder, "%s", map_folder);
    for (char *slash = folder; slash && !search_folder(reader, &project, folder, map_folder);) {
        slash = folder[1] ? strrchr(folder, '/') : NULL;
        if (slash) {
            slash[slash == folder] = '\0'; /* The root keeps its slash. */
        }
    }
    return project;
}

void project_destroy(Project *project)
{
    json_decref(project->defaults);
    json_decref(project->enums);
    *project = (Project){0};
}

json_t *project_defaults(const Project *project, const char *class_name)
{
    return json_object_get(project->defaults, name_key(class_name).text);
}

bool project_has_enum(const Project *project, const char *enum_name)
{
    return json_object_get(project->enums, enum_name) != NULL;
}

const char *project_enum_value(const Project *project, const char *enum_name, double number)
{
    const json_t *type = json_object_get(project->enums, enum_name);
    const json_t *values = json_object_get(type, "values");
    if (!reader_flag(type, "valuesAsFlags")) {
        bool listed = number >= 0 && number < (double)json_array_size(values);
        return listed ? json_string_value(json_array_get(values, (size_t)number)) : NULL;
    }
    for (int bit = 0; bit < FLAGS_MAX; bit++) {
        if (number == 1U << bit) {
            return json_string_value(json_array_get(values, bit));
        }
    }
    return number == 0 ? "" : NULL;
}
