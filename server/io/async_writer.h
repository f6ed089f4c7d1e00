/* Writes to a file, pipe or terminal from a thread of its own, so that no reader and no disk can
 * hold up a tick. A write that fails leaves no part of a line in a file. The caller keeps the
 * backlog bounded. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <uv.h>

typedef struct AsyncWriter AsyncWriter;

typedef struct {
    int lines;
    int status; /* Why, as a libuv error. */
} AsyncWriterLoss;

/* The file is borrowed. What a failed write held is lost. */
AsyncWriter *async_writer_create(uv_file file);

/* What a failed write held stays in the backlog, and is tried again until it is written. */
AsyncWriter *async_writer_create_persistent(uv_file file);

/* Waits for the backlog to be written, but gives up on a reader that has stopped or a disk that
 * stays full. Returns what was left. */
AsyncWriterLoss async_writer_destroy(AsyncWriter *writer);

/* Queues a copy, and never waits for the writer. */
void async_writer_write(AsyncWriter *writer, const char *bytes, size_t length);

/* Bytes that are queued and not yet written. */
size_t async_writer_backlog(AsyncWriter *writer);

/* 0, or the libuv error of the last write. */
int async_writer_status(AsyncWriter *writer);
