/* Writes to a file, pipe or terminal from a thread of its own, so that no reader and no disk can
 * hold up a tick. A write that fails leaves no part of a line in a file. The caller keeps the
 * backlog bounded. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <uv.h>

typedef struct Outlet Outlet;

typedef struct {
    int lines;
    int status; /* Why, as a libuv error. */
} OutletLoss;

/* The file is borrowed. What a failed write held is lost. */
Outlet *outlet_create(uv_file file);

/* What a failed write held stays in the backlog, and is tried again until it is written. */
Outlet *outlet_create_persistent(uv_file file);

/* Waits for the backlog to be written, but gives up on a reader that has stopped or a disk that
 * stays full. Returns what was left. */
OutletLoss outlet_destroy(Outlet *outlet);

/* Queues a copy, and never waits for the writer. */
void outlet_write(Outlet *outlet, const char *bytes, size_t length);

/* Bytes that are queued and not yet written. */
size_t outlet_backlog(Outlet *outlet);

/* 0, or the libuv error of the last write. */
int outlet_status(Outlet *outlet);
