/* Settings on disk. A file that is damaged is renamed and reported, never overwritten. */
#pragma once

#include "client/app/settings.h"
#include "shared/base/error.h"

/* Reads over `settings`. A missing file is no error. A damaged one gives up its good values, and
 * the error says what was wrong and where the file now is. */
bool settings_file_load(const char *path, Settings *settings, Error *error);

/* Atomically. Keys that only another version knows stay in the file. */
bool settings_file_save(const char *path, const Settings *settings, Error *error);
