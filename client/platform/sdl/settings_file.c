#include "client/platform/sdl/settings_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/platform/sdl/file_lock.h"
#include "client/platform/sdl/settings_json.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

enum { SETTINGS_BYTES_MAX = 256 * 1024, DAMAGED_COPIES_MAX = 1000, LOCK_PATIENCE_MS = 2000 };

/* NULL if the file cannot be read at all. `fault` is left alone if it is well-formed. */
static json_t *read_object(const char *path, Error *fault)
{
    FileData text;
    if (!text_file_read(path, SETTINGS_BYTES_MAX, &text, fault) &&
        !file_read(path, SETTINGS_BYTES_MAX, &text, fault)) {
        return NULL;
    }
    json_error_t syntax;
    json_t *object = json_loadb(text.bytes, text.size, 0, &syntax);
    if (!json_is_object(object)) {
        if (fault->text[0] == '\0' && strspn(text.bytes, " \t\n") < text.size) {
            error_set(fault, "%s:%d: %s", path, object == NULL ? syntax.line : 1,
                      object == NULL ? syntax.text : "it is not a JSON object");
        }
        json_decref(object);
        object = settings_json_salvage(text.bytes, text.size);
    }
    free(text.bytes);
    return object;
}

typedef struct {
    const char *path;
    SettingsFaults faults;
} Loading;

static void note_fault(void *context, bool key_is_known, const char *text)
{
    Loading *loading = context;
    log_warning("%s: %s", loading->path, text);
    error_list_add(key_is_known ? &loading->faults.damage : &loading->faults.unknown_keys, text);
}

SettingsFaults settings_file_load(const char *path, Settings *settings)
{
    Loading loading = {.path = path};
    Error fault = {0};
    json_t *object = file_exists(path) ? read_object(path, &fault) : NULL;
    if (fault.text[0] != '\0') {
        log_warning("%s", fault.text);
        error_list_add(&loading.faults.damage, fault.text);
    }
    settings_from_json(settings, object, note_fault, &loading);
    json_decref(object);
    return loading.faults;
}

static bool copy_aside(const char *path, const Error *fault, Error *error)
{
    char aside[FILE_PATH_BYTES];
    int copy = 0;
    do {
        snprintf(aside, sizeof aside, "%s.damaged-%d", path, ++copy);
    } while (file_exists(aside) && copy < DAMAGED_COPIES_MAX);
    if (file_exists(aside)) {
        return error_set(error, "%s, and there are too many copies to keep another", fault->text);
    }
    FileData data;
    if (!file_read(path, SETTINGS_BYTES_MAX, &data, error)) {
        return false;
    }
    bool copied = file_write_privately(aside, data.bytes, data.size, error);
    free(data.bytes);
    if (copied) {
        log_warning("%s. The file is kept as %s", fault->text, aside);
    }
    return copied;
}

/* It holds a name and an address, so a new one is private. An old one keeps its mode and links. */
static bool write_object(const char *path, const json_t *object, Error *error)
{
    char *text = json_dumps(object, JSON_INDENT(2));
    size_t length = strlen(text);
    text[length] = '\n';
    bool written = file_exists(path) ? file_write_atomically(path, text, length + 1, error)
                                     : file_write_privately(path, text, length + 1, error);
    free(text);
    return written;
}

static bool merge(const char *path, const Settings *saved, const Settings *settings, Error *error)
{
    Error fault = {0};
    json_t *object = file_exists(path) ? read_object(path, &fault) : settings_to_json(settings);
    if (object == NULL) {
        return error_set(error, "%s", fault.text);
    }
    settings_merge_changes(object, saved, settings);
    bool merged = (fault.text[0] == '\0' || copy_aside(path, &fault, error)) &&
                  write_object(path, object, error);
    json_decref(object);
    return merged;
}

bool settings_file_save(const char *path, Settings *saved, const Settings *settings, Error *error)
{
    if (settings_equal(saved, settings)) {
        return true;
    }
    char lock_path[FILE_PATH_BYTES];
    snprintf(lock_path, sizeof lock_path, "%s.lock", path);
    FileLock lock = file_lock_await(lock_path, LOCK_PATIENCE_MS);
    bool merged = lock.busy ? error_set(error, "another window is holding %s", lock_path)
                            : merge(path, saved, settings, error);
    file_lock_release(&lock);
    if (!merged) {
        return error_set(error, "your settings are not saved: %s", error->text);
    }
    *saved = *settings;
    return true;
}
