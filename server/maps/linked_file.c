#include "server/maps/linked_file.h"

#include <stdlib.h>

#include "server/maps/document.h"
#include "server/maps/tiled_limits.h"
#include "shared/platform/text_file.h"

/* NULL, with no error, if it is missing. `bytes` is what has been read so far. */
static json_t *read_document(const char *path, size_t *bytes, Error *error)
{
    FileData text;
    size_t allowance = *bytes < TILED_BYTES_MAX ? TILED_BYTES_MAX - *bytes : 0;
    if (!file_exists(path) || !text_file_read(path, allowance, &text, error)) {
        return NULL;
    }
    *bytes += text.size;
    json_t *root = document_parse(text.bytes, path, error);
    free(text.bytes);
    return root;
}

/* An entry holds the file's "path", and its "root" if it could be read. */
static json_t *add_entry(json_t *cache, const char *path, json_t *root)
{
    json_t *entry = json_object();
    json_object_set_new(entry, "path", json_string_nocheck(path));
    json_object_set_new(entry, "root", root);
    json_object_set_new_nocheck(cache, path, entry);
    return entry;
}

static LinkedFile file_of(const json_t *entry)
{
    return (LinkedFile){json_object_get(entry, "root"), document_text(entry, "path")};
}

LinkedFile linked_file_need(Reader *reader, const char *from, const char *name)
{
    char path[FILE_PATH_BYTES];
    if (!file_path_beside(from, name, path, sizeof path)) {
        reader_fail(reader, NULL, "the path \"%.64s...\" is too long", name);
        return file_of(NULL);
    }
    const json_t *entry = json_object_get(reader->needed.entries, path);
    if (entry) {
        return file_of(entry);
    }
    if (json_object_size(reader->needed.entries) == TILED_FILES_MAX) {
        reader_fail(reader, NULL, "it refers to too many files: the limit is %d", TILED_FILES_MAX);
        return file_of(NULL);
    }
    Error cause = {0};
    json_t *root = reader->built_in ? NULL : read_document(path, &reader->needed.bytes, &cause);
    if (!root && *cause.text) {
        reader_fail(reader, NULL, "%s", cause.text);
    } else if (!root) {
        notes_add(reader->warnings, "%s is missing, so objects take no class or shape from it",
                  path);
    }
    return file_of(add_entry(reader->needed.entries, path, root));
}

LinkedFile linked_file_try(Reader *reader, const char *from, const char *name)
{
    char path[FILE_PATH_BYTES];
    if (reader->built_in || !file_path_beside(from, name, path, sizeof path)) {
        return file_of(NULL);
    }
    const json_t *entry = json_object_get(reader->tried.entries, path);
    if (entry) {
        return file_of(entry);
    }
    Error cause = {0};
    json_t *root = NULL;
    if (json_object_size(reader->tried.entries) < TILED_FILES_MAX) {
        root = read_document(path, &reader->tried.bytes, &cause);
    } else {
        error_set(&cause, "%s: too many tilesets: the limit is %d", path, TILED_FILES_MAX);
    }
    if (!root && *cause.text) {
        notes_add(reader->warnings, "a tileset's offset and classes are ignored: %s", cause.text);
    }
    return file_of(add_entry(reader->tried.entries, path, root));
}
