#include "client/platform/sdl/storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include <SDL.h>
#include <uv.h>

#include "client/platform/sdl/file_lock.h"
#include "client/platform/sdl/settings_file.h"
#include "client/platform/sdl/token_store.h"
#include "protocol/recording/block.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/math/scalar.h"
#include "shared/platform/file.h"
#include "shared/platform/file_source.h"
#include "shared/platform/log.h"

static struct {
    char settings_file[FILE_PATH_BYTES];
    char campaign_file[FILE_PATH_BYTES];
    char token_folder[FILE_PATH_BYTES];
    char map_folder[FILE_PATH_BYTES];
    char recording_folder[FILE_PATH_BYTES];
    Settings saved; /* As of the last load or save. */
} storage;

/* A failure shows when something is saved there, with that file's name. */
static void make_folder(char path[FILE_PATH_BYTES], const char *parent, const char *name)
{
    snprintf(path, FILE_PATH_BYTES, "%s%s", parent, name);
    uv_fs_t request;
    uv_fs_mkdir(NULL, &request, path, 0700, NULL);
    uv_fs_req_cleanup(&request);
}

void storage_open(void)
{
    /* The XDG specification says to ignore one that is empty or relative, and SDL does not. */
    const char *data_home = getenv("XDG_DATA_HOME");
    if (data_home != NULL && data_home[0] != '/') {
        uv_os_unsetenv("XDG_DATA_HOME");
    }
    char *folder = SDL_GetPrefPath("", "sightline");
    if (folder == NULL) {
        log_warning("settings will not be saved: %s", SDL_GetError());
        return;
    }
    snprintf(storage.settings_file, FILE_PATH_BYTES, "%ssettings.json", folder);
    snprintf(storage.campaign_file, FILE_PATH_BYTES, "%scampaign.json", folder);
    make_folder(storage.token_folder, folder, "tokens");
    make_folder(storage.map_folder, folder, "maps");
    make_folder(storage.recording_folder, folder, "recordings");
    SDL_free(folder);
}

const char *storage_path(StoragePlace place)
{
    const char *const paths[] = {[STORAGE_SETTINGS] = storage.settings_file,
                                 [STORAGE_MAPS] = storage.map_folder,
                                 [STORAGE_RECORDINGS] = storage.recording_folder,
                                 [STORAGE_CAMPAIGN] = storage.campaign_file};
    return paths[place];
}

Settings storage_load_settings(SettingsFaults *faults)
{
    storage.saved = settings_defaults();
    *faults = settings_file_load(storage.settings_file, &storage.saved);
    return storage.saved;
}

bool storage_save_settings(const Settings *settings, Error *error)
{
    return storage.settings_file[0] == '\0' ||
           settings_file_save(storage.settings_file, &storage.saved, settings, error);
}

struct TokenSlot {
    Address server;
    char name[NAME_BYTES];
    FileLock lock;
};

TokenSlot *storage_claim_token(Address server, const char *name, Token *token)
{
    TokenSlot slot = {.server = server};
    text_copy(slot.name, sizeof slot.name, name);
    if (storage.token_folder[0] != '\0') {
        slot.lock = token_store_lock(storage.token_folder, server, slot.name);
    }
    if (!slot.lock.held) {
        return NULL;
    }
    *token = token_store_load(storage.token_folder, server, slot.name);
    return memcpy(NEW(TokenSlot), &slot, sizeof slot);
}

bool storage_save_token(TokenSlot *slot, Token token, Error *error)
{
    return token_store_save(storage.token_folder, slot->server, slot->name, token, error);
}

void storage_release_token(TokenSlot *slot)
{
    if (slot != NULL) {
        file_lock_release(&slot->lock);
        free(slot);
    }
}

void storage_note_match(const LaunchOptions *way_back)
{
    (void)way_back;
}

static bool is_tiled(const char *name)
{
    const char *suffix = strrchr(name, '.');
    return name[0] != '.' && suffix != NULL &&
           (text_equal_ignoring_case(suffix, ".tmx") || text_equal_ignoring_case(suffix, ".tmj") ||
            text_equal_ignoring_case(suffix, ".json"));
}

void storage_list_maps(MapList *list)
{
    list->count = 0;
    uv_fs_t request;
    uv_dirent_t entry;
    /* libuv sorts the entries. */
    if (uv_fs_scandir(NULL, &request, storage.map_folder, 0, NULL) >= 0) {
        while (list->count < STORAGE_MAPS_LISTED && uv_fs_scandir_next(&request, &entry) == 0) {
            if (entry.type != UV_DIRENT_DIR && is_tiled(entry.name)) {
                snprintf(list->names[list->count++], sizeof list->names[0], "%s", entry.name);
            }
        }
    }
    uv_fs_req_cleanup(&request);
}

static void insert_by_age(RecordingList *list, const RecordingFile *file)
{
    int place = list->count;
    for (; place > 0 && list->files[place - 1].modified_s <= file->modified_s; place--) {
        if (place < STORAGE_RECORDINGS_LISTED) {
            list->files[place] = list->files[place - 1];
        }
    }
    if (place < STORAGE_RECORDINGS_LISTED) {
        list->files[place] = *file;
    }
    list->count = min_int(list->count + 1, STORAGE_RECORDINGS_LISTED);
}

static void add_file(RecordingList *list, const char *folder, const char *name)
{
    char path[FILE_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    uv_fs_t request;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0 &&
        (request.statbuf.st_mode & S_IFMT) == S_IFREG) {
        RecordingFile file = {.bytes = request.statbuf.st_size,
                              .modified_s = request.statbuf.st_mtim.tv_sec};
        snprintf(file.name, sizeof file.name, "%s", name);
        time_t modified = (time_t)file.modified_s;
        const struct tm *local = localtime(&modified);
        if (local != NULL) {
            strftime(file.date, sizeof file.date, "%a %d %b, %H:%M", local);
        }
        insert_by_age(list, &file);
    }
    uv_fs_req_cleanup(&request);
}

void storage_list_recordings(RecordingList *list)
{
    const char *folder = storage.recording_folder;
    list->count = 0;
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0) {
        while (uv_fs_scandir_next(&request, &entry) == 0) {
            if (entry.name[0] != '.') {
                add_file(list, folder, entry.name);
            }
        }
    }
    uv_fs_req_cleanup(&request);
}

bool storage_name_recording(const char *title, char path[STORAGE_PATH_BYTES])
{
    time_t now = time(NULL);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H.%M.%S", localtime(&now));
    int length = snprintf(path, STORAGE_PATH_BYTES, "%s/%s %s" RECORDING_SUFFIX,
                          storage.recording_folder, date, title);
    return storage.recording_folder[0] != '\0' && length < STORAGE_PATH_BYTES;
}

ByteSource *storage_open_recording(const char *path, Error *error)
{
    return file_source_open(path, error);
}
