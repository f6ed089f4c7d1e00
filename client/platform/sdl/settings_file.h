/* Settings on disk, in a file that an editor or another window may change at any time. */
#pragma once

#include "client/settings/settings.h"

/* Reads every good value over `settings`, and logs each fault. It never changes the file, and a
 * missing one is no fault. */
SettingsFaults settings_file_load(const char *path, Settings *settings);

/* Merges into the file, as it now is, what differs between `saved` and `settings`, and then brings
 * `saved` up to date. A file with a syntax error is first copied to PATH.damaged-N. */
bool settings_file_save(const char *path, Settings *saved, const Settings *settings, Error *error);
