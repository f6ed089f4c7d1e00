#include "client/app/settings_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/settings_json.h"
#include "shared/cli/log.h"
#include "shared/cli/text_file.h"

enum { SETTINGS_BYTES_MAX = 256 * 1024, DAMAGED_COPIES_MAX = 1000 };

/* NULL if it is damaged. */
static json_t *read_object(const char *path, Settings *settings, Error *error)
{
    if (!file_exists(path)) {
        return json_object();
    }
    FileData text;
    if (!text_file_read(path, SETTINGS_BYTES_MAX, &text, error)) {
        return NULL;
    }
    json_error_t fault;
    json_t *object = json_loadb(text.bytes, text.size, 0, &fault);
    free(text.bytes);
    if (object == NULL) {
        error_set(error, "%s:%d: %s", path, fault.line, fault.text);
    } else if (!settings_from_json(settings, object, error)) {
        error_set(error, "%s: %s", path, error->text);
        json_decref(object);
        return NULL;
    }
    return object;
}

/* Adds to the error what became of the file. */
static void keep_aside(const char *path, Error *error)
{
    for (int copy = 1; copy <= DAMAGED_COPIES_MAX; copy++) {
        char aside[FILE_PATH_BYTES];
        snprintf(aside, sizeof aside, "%s.damaged-%d", path, copy);
        if (!file_exists(aside) && rename(path, aside) == 0) {
            error_set(error, "%s. The file is kept as %s", error->text, aside);
            return;
        }
    }
    error_set(error, "%s. The file cannot be moved, so no setting will be saved", error->text);
}

bool settings_file_load(const char *path, Settings *settings, Error *error)
{
    json_t *object = read_object(path, settings, error);
    if (object == NULL) {
        keep_aside(path, error);
        return false;
    }
    json_decref(object);
    return true;
}

static bool write_object(const char *path, const json_t *object, Error *error)
{
    char *text = json_dumps(object, JSON_INDENT(2));
    size_t length = strlen(text);
    text[length] = '\n';
    bool written = file_write_atomically(path, text, length + 1, error);
    free(text);
    return written;
}

bool settings_file_save(const char *path, const Settings *settings, Error *error)
{
    Settings on_disk = *settings;
    json_t *object = read_object(path, &on_disk, error);
    if (object == NULL) {
        keep_aside(path, error);
        if (file_exists(path)) {
            return false;
        }
        log_warning("%s", error->text);
        object = json_object();
    }
    json_t *ours = settings_to_json(settings);
    json_object_update_recursive(object, ours);
    bool written = write_object(path, object, error);
    json_decref(ours);
    json_decref(object);
    return written;
}
