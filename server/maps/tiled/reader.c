#include "server/maps/tiled/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/maps/tiled/document.h"
#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/text.h"
#include "shared/platform/text_file.h"

static bool to_number(const json_t *value, double *number)
{
    *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && text_to_number(json_string_value(value), number));
}

bool reader_fail(TiledReader *reader, const json_t *node, const char *format, ...)
{
    if (reader->failed) {
        return false;
    }
    reader->failed = true;
    char cause[sizeof reader->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char line[32] = "";
    if (json_is_integer(json_object_get(node, DOCUMENT_LINE))) {
        snprintf(line, sizeof line, ":%lld",
                 (long long)json_integer_value(json_object_get(node, DOCUMENT_LINE)));
    }
    char subject[96] = "";
    double id;
    if (*document_text(node, "name")) {
        snprintf(subject, sizeof subject, " \"%.64s\":", document_text(node, "name"));
    } else if (to_number(json_object_get(node, "id"), &id)) {
        snprintf(subject, sizeof subject, " id %g:", id);
    }
    return error_set(reader->error, "%s%s:%s %s", reader->path, line, subject, cause);
}

bool reader_spend(TiledReader *reader, const json_t *node, int64_t steps)
{
    reader->steps += steps;
    if (reader->steps > TILED_STEPS_MAX) {
        reader_fail(reader, node,
                    "the map is too complex: reading its layers and shapes may take %d steps",
                    TILED_STEPS_MAX);
    }
    return !reader->failed;
}

double reader_number(TiledReader *reader, const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    double number = 0;
    if (value && !to_number(value, &number)) {
        reader_fail(reader, node, "%s is not a number", key);
    } else if (fabs(number) > TILED_COORDINATE_MAX) {
        reader_fail(reader, node, "%s is too large: it is %.0f, and the limit is %d", key, number,
                    TILED_COORDINATE_MAX);
    }
    return reader->failed ? 0 : number;
}

Pixels reader_pixels(TiledReader *reader, const json_t *node, const char *x_key, const char *y_key)
{
    double x = reader_number(reader, node, x_key);
    return (Pixels){x, reader_number(reader, node, y_key)};
}

static double number_or_zero(const json_t *node, const char *key)
{
    double number;
    bool valid =
        to_number(json_object_get(node, key), &number) && fabs(number) <= TILED_COORDINATE_MAX;
    return valid ? number : 0;
}

Pixels pixels_or_zero(const json_t *node, const char *x_key, const char *y_key)
{
    return (Pixels){number_or_zero(node, x_key), number_or_zero(node, y_key)};
}

bool gid_from_json(const json_t *value, uint32_t *gid)
{
    double number;
    if (!to_number(value, &number) || number < 0 || number > UINT32_MAX ||
        number != floor(number)) {
        return false;
    }
    *gid = (uint32_t)number;
    return true;
}

bool reader_flag(const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    double number;
    return json_is_true(value) || json_is_object(value) ||
           (to_number(value, &number) && number != 0) ||
           text_equal_ignoring_case(document_text(node, key), "true");
}

/* NULL, with no error, if it is missing. `bytes` is what has been read so far. */
static json_t *read_document(const char *path, size_t *bytes, Error *error)
{
    FileData text;
    size_t budget = *bytes < TILED_BYTES_MAX ? TILED_BYTES_MAX - *bytes : 0;
    if (!file_exists(path) || !text_file_read(path, budget, &text, error)) {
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

LinkedFile linked_file_need(TiledReader *reader, const char *from, const char *name)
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

LinkedFile linked_file_try(TiledReader *reader, const char *from, const char *name)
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
