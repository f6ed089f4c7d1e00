/* Writes to a file, pipe or terminal from a thread of its own, so that no reader and no disk can
 * hold up a tick. The caller keeps the backlog bounded. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <uv.h>

typedef struct Outlet Outlet;

/* The file is borrowed. */
Outlet *outlet_create(uv_file file);

/* Waits for the backlog to be written, but gives up on a reader that has stopped. */
void outlet_destroy(Outlet *outlet);

/* Queues a copy, and never waits for the writer. */
void outlet_write(Outlet *outlet, const char *bytes, size_t length);

/* Bytes that are queued and not yet written. */
size_t outlet_backlog(Outlet *outlet);

/* 0, or the libuv error of the last write. What a failed write held is lost. */
int outlet_status(Outlet *outlet);
