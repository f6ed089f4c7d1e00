#include "client/app/preferences.h"

#include <stdio.h>
#include <stdlib.h>

#include <SDL.h>
#include <uv.h>

/* A failure shows when something is saved there, with that file's name. */
static void make_folder(char path[FILE_PATH_BYTES], const char *parent, const char *name)
{
    snprintf(path, FILE_PATH_BYTES, "%s%s", parent, name);
    uv_fs_t request;
    uv_fs_mkdir(NULL, &request, path, 0700, NULL);
    uv_fs_req_cleanup(&request);
}

void preferences_check_environment(void)
{
    const char *folder = getenv("XDG_DATA_HOME");
    if (folder != NULL && folder[0] != '/') {
        uv_os_unsetenv("XDG_DATA_HOME");
    }
}

bool preferences_find(Preferences *preferences, Error *error)
{
    *preferences = (Preferences){0};
    char *folder = SDL_GetPrefPath("", "sightline");
    if (folder == NULL) {
        return error_set(error, "settings will not be saved: %s", SDL_GetError());
    }
    snprintf(preferences->settings_file, FILE_PATH_BYTES, "%ssettings.json", folder);
    make_folder(preferences->token_folder, folder, "tokens");
    make_folder(preferences->map_folder, folder, "maps");
    make_folder(preferences->recording_folder, folder, "recordings");
    SDL_free(folder);
    return true;
}
