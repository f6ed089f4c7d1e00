/* Turns a match into the blocks of a recording. It does no I/O and no compression, which are left
 * to whoever takes the blocks. */
#pragma once

#include "protocol/messages/map_blob.h"
#include "protocol/messages/social.h"
#include "protocol/recording/block.h"
#include "protocol/snapshot/frame.h"

typedef struct RecordingWriter RecordingWriter;

/* Takes over `plain`, which holds the header's `plain_bytes` and is released with free(). */
typedef void BlockSink(void *context, BlockHeader header, uint8_t *plain);

RecordingWriter *recording_writer_create(BlockSink *sink, void *context);
void recording_writer_destroy(RecordingWriter *writer);

/* A map comes first, and then every tick in turn. */
void recording_writer_add_map(RecordingWriter *writer, const MapBlob *packed);
void recording_writer_add_tick(RecordingWriter *writer, const World *world);

/* It joins the next tick. */
void recording_writer_add_chat(RecordingWriter *writer, const ChatLine *line);
void recording_writer_add_date(RecordingWriter *writer, uint64_t date_s);

/* Hands over the ticks so far. This also happens by itself after each second of play. */
void recording_writer_flush(RecordingWriter *writer);

/* Flushes, and marks the recording as whole. */
void recording_writer_finish(RecordingWriter *writer);
