/* Records a match to a file. The tick only encodes; a thread compresses and writes, so a slow disk
 * delays nothing. A failed write is logged once and ends the recording, never the match.
 *
 * Call the three recorder_on_* functions from the MatchHooks of the same names. They and
 * recorder_close accept NULL, which records nothing. */
#pragma once

#include "protocol/messages/map_blob.h"
#include "protocol/messages/social.h"
#include "protocol/snapshot/frame.h"
#include "shared/sim/world.h"

typedef struct Recorder Recorder;

/* NULL if the file exists already or cannot be made. Only its owner can read it, because it holds
 * team chat and shows every player live. */
Recorder *recorder_open(const char *path, Error *error);

/* The same, under the name that recording_name_choose gives. */
Recorder *recorder_open_next(const char *pattern, Error *error);

const char *recorder_path(const Recorder *recorder);

/* The slow part of closing, which any thread may do once nothing more is added. */
void recorder_finish(Recorder *recorder);

/* Waits until all is written. If no match ever began, it removes the file. */
void recorder_close(Recorder *recorder);

void recorder_on_map(Recorder *recorder, const MapBlob *packed);
void recorder_on_tick(Recorder *recorder, const World *world);
void recorder_on_chat(Recorder *recorder, const ChatLine *line);

/* Stores when the next tick is played. */
void recorder_add_date(Recorder *recorder, int64_t date_s);
