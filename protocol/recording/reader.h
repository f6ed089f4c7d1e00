/* Reads a recording tick by tick, from any key frame. Only the block in hand is held in memory.
 * Safe for any bytes: a file that is cut off or damaged ends at its last whole block. */
#pragma once

#include "protocol/bits.h"
#include "protocol/snapshot/frame.h"
#include "shared/base/error.h"
#include "shared/game/map/map.h"

typedef struct RecordingReader RecordingReader;

typedef struct {
    Tick first_tick;
    uint64_t ticks;
    bool truncated; /* It does not end as the server ends one. */
} RecordingSummary;

/* Borrowed until the reader next moves. */
typedef struct {
    int map_index;
    BitReader messages; /* For message_read. On a key frame they restate all that still holds. */
    const Frame *entities;
    const Frame *players; /* See player_rows.h. */
} RecordedTick;

/* NULL if it cannot be read, or is not a recording of a version that we know. */
RecordingReader *recording_reader_open(const char *path, Error *error);

/* Accepts NULL. */
void recording_reader_close(RecordingReader *reader);

/* It shrinks if reading comes upon a damaged block. */
RecordingSummary recording_reader_summary(const RecordingReader *reader);

/* Goes to the last key frame at or before `tick`. */
void recording_reader_seek(RecordingReader *reader, Tick tick);

/* False at the end. */
bool recording_reader_next(RecordingReader *reader, RecordedTick *tick);

/* The caller destroys it. NULL if it is damaged, and the recording then ends before it. */
Map *recording_reader_load_map(RecordingReader *reader, int map_index);

/* Decodes every map, message and frame. False only where recording_reader_open would fail. */
bool recording_check(const char *path, RecordingSummary *summary, Error *error);
