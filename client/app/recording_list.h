/* The files in the player's folder of recordings, newest first. */
#pragma once

#include <stdint.h>

enum {
    RECORDING_LIST_MAX = 150 /* Older ones are left out. */
};

typedef struct {
    char name[256];
    uint64_t bytes;
    int64_t modified_s; /* Since 1970. */
} RecordingFile;

typedef struct {
    RecordingFile files[RECORDING_LIST_MAX];
    int count;
} RecordingList;

/* A folder that cannot be read is empty. */
void recording_list_read(RecordingList *list, const char *folder);
