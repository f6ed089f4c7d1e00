/* Settings as a JSON object. */
#pragma once

#include <jansson.h>

#include "client/settings/settings.h"

/* Told of each value that cannot be used, and of each key that this version does not know. */
typedef void SettingsFaultHandler(void *context, bool key_is_known, const char *text);

json_t *settings_to_json(const Settings *settings);

/* Takes every good value, and leaves the other settings alone. `on_fault` may be NULL. */
void settings_from_json(Settings *settings, json_t *object, SettingsFaultHandler *on_fault,
                        void *context);

/* Writes into the object what differs between `before` and `after`, and keeps the rest of it. */
void settings_merge_changes(json_t *object, const Settings *before, const Settings *after);

/* From text with a syntax error: a new object with every member that parses by itself, nested as
 * the braces say. So a stray or missing comma costs nothing, and a mistyped value only its key. */
json_t *settings_json_salvage(const char *text, size_t size);
