/* Commands that come with no stream of their own: from an admin afar, or from a signal. They run
 * one at a time, in order. */
#pragma once

#include "server/admin/command_context.h"

typedef struct CommandQueue CommandQueue;

enum {
    COMMAND_QUEUE_MAX = 64,
    REMOTE_REPLY_BYTES_MAX = 256 * 1024,
};

/* The target is borrowed, and must be complete before the loop runs. */
CommandQueue *command_queue_create(uv_loop_t *loop, const CommandContext *target);

/* Call it once the loop's handles are closed. Accepts NULL. */
void command_queue_destroy(CommandQueue *queue);

/* With no caller it is the server's own, and the reply goes to the log. False if it is full. */
bool command_queue_add(CommandQueue *queue, const AdminCaller *caller, const char *line);
