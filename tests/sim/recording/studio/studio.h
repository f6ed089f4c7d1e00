/* Records a match of bots to a temporary file, and remembers what really happened in it. */
#pragma once

#include "server/match/match.h"
#include "server/record/recorder.h"
#include "shared/platform/file.h"

enum {
    STUDIO_BOTS = 4,
    STUDIO_TICKS_MAX = 2400,
};

typedef struct {
    Frame frame;
    OwnState own[STUDIO_BOTS];
    int scores[STUDIO_BOTS];
    int event_count;
    int map_width;
} Truth;

typedef struct {
    char folder[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    struct VirtualNetwork *network;
    Transport *transport;
    Match *match;
    Recorder *recorder;
    Truth truths[STUDIO_TICKS_MAX];
    int ticks;
} Studio;

/* A deathmatch on `random:32`, whose first step is to the tick after `first_tick`. */
Studio *studio_create(Tick first_tick);

/* Removes the file too. */
void studio_destroy(Studio *studio);

void studio_play(Studio *studio, int ticks);
void studio_stop_recording(Studio *studio);

FileData studio_read_file(const Studio *studio);
void studio_replace_file(const Studio *studio, const void *bytes, size_t size);
