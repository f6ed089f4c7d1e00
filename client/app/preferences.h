/* The player's own folder, and where each thing goes in it. */
#pragma once

#include "shared/platform/file.h"

/* All empty on a system that gives no such folder: the game then saves nothing. */
typedef struct {
    char settings_file[FILE_PATH_BYTES];
    char token_folder[FILE_PATH_BYTES];
    char map_folder[FILE_PATH_BYTES];
    char recording_folder[FILE_PATH_BYTES];
} Preferences;

/* Unsets an XDG_DATA_HOME that is empty or relative, which the XDG specification says to ignore and
 * SDL does not. Call it before any thread starts. */
void preferences_check_environment(void);

/* Makes the folders that are missing. */
bool preferences_find(Preferences *preferences, Error *error);
