/* Reads a recording tick by tick, from any key frame. Only the block in hand is held in memory.
 * Safe for any bytes: damage costs the ticks from there to the next key frame, and no more. */
#pragma once

#include "protocol/messages/bits.h"
#include "protocol/snapshot/frame.h"
#include "shared/base/byte_source.h"
#include "shared/base/error.h"
#include "shared/game/map/map.h"

typedef struct RecordingReader RecordingReader;

typedef struct {
    Tick first_tick;
    Tick end_tick;       /* After the last that can be played. */
    uint64_t ticks;      /* That can be played. */
    uint64_t lost_ticks; /* That were recorded, as far as the file shows, and cannot be. */
    bool cut_off;        /* It does not end as the server ends one. */
    bool damaged;        /* Even if all of it could be recovered. */
    bool truncated;      /* Either. */
    bool lacks_a_map;    /* Of those loaded so far. */
} RecordingSummary;

typedef struct {
    Tick first_tick;
    Tick end_tick;
} RecordingGap;

/* Borrowed until the reader next moves. */
typedef struct {
    int map_index;
    BitReader messages; /* For message_read. On a key frame they restate all that still holds. */
    const Frame *entities;
    const Frame *players; /* See player_rows.h. */
} RecordedTick;

/* Takes the source over. NULL if it is not a recording of a version that we know, or if the source
 * is NULL, which leaves the error as it is. */
RecordingReader *recording_reader_open(ByteSource *source, Error *error);

/* Accepts NULL. */
void recording_reader_close(RecordingReader *reader);

/* It changes if reading comes upon a block that has good checksums and does not decode. */
RecordingSummary recording_reader_summary(const RecordingReader *reader);

/* The stretches before `end_tick` that are lost, in order. Returns how many it wrote. */
int recording_reader_gaps(const RecordingReader *reader, RecordingGap *gaps, int capacity);

/* Goes to the last key frame at or before `tick`, or if there is none, to the first. */
void recording_reader_seek(RecordingReader *reader, Tick tick);

/* False at the end. A tick that does not follow the last one is a key frame. */
bool recording_reader_next(RecordingReader *reader, RecordedTick *tick);

/* The map of the tick last read, which the caller destroys. If no copy of it is left, it is a bare
 * floor, and `lost` is set. */
Map *recording_reader_load_map(RecordingReader *reader, bool *lost);

/* Decodes every map, message and frame. False only where recording_reader_open would fail. */
bool recording_check(ByteSource *source, RecordingSummary *summary, Error *error);
