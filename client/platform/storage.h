/* What outlives a run: the settings, the tokens that hold seats, and maps and recordings. */
#pragma once

#include "client/settings/settings.h"
#include "protocol/messages/token.h"
#include "protocol/transport/address.h"
#include "shared/base/byte_source.h"

/* The defaults, under every good value that is stored. */
Settings storage_load_settings(SettingsFaults *faults);

/* Stores what has changed since the last load or save. */
bool storage_save_settings(const Settings *settings, Error *error);

/* The place for one player's token on one server. */
typedef struct TokenSlot TokenSlot;

/* Reads the token, if there is one. NULL if another window has the slot: that is a second player,
 * who must not take the first one's seat. */
TokenSlot *storage_claim_token(Address server, const char *name, Token *token);

/* A token that is not set clears the slot. */
bool storage_save_token(TokenSlot *slot, Token token, Error *error);

/* Accepts NULL. */
void storage_release_token(TokenSlot *slot);

/* Says which match we are in, or with NULL that we have left it, for a platform that can be
 * reloaded in the middle of one. */
void storage_note_match(const LaunchOptions *way_back);

/* The rest is only for a platform that can host or replay. */

enum {
    STORAGE_PATH_BYTES = 4096,
    STORAGE_MAPS_LISTED = 100,
    STORAGE_RECORDINGS_LISTED = 150,
};

typedef enum { STORAGE_SETTINGS, STORAGE_MAPS, STORAGE_RECORDINGS, STORAGE_CAMPAIGN } StoragePlace;

/* The file or folder, to show to the player or to give to a server. "" if there is none. */
const char *storage_path(StoragePlace place);

typedef struct {
    char names[STORAGE_MAPS_LISTED][256];
    int count;
} MapList;

/* The first Tiled files, by name. */
void storage_list_maps(MapList *list);

typedef struct {
    char name[256];
    char date[32]; /* When it ended, in local time. */
    int64_t modified_s;
    uint64_t bytes;
} RecordingFile;

typedef struct {
    RecordingFile files[STORAGE_RECORDINGS_LISTED];
    int count;
} RecordingList;

/* The newest, first. */
void storage_list_recordings(RecordingList *list);

/* A path for a recording that starts now. False if there is nowhere to keep one. */
bool storage_name_recording(const char *title, char path[STORAGE_PATH_BYTES]);

/* NULL on failure. */
ByteSource *storage_open_recording(const char *path, Error *error);
