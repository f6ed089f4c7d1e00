/* A child process that is spoken to in lines. */
#pragma once

#include <uv.h>

#include "shared/base/error.h"

typedef struct Child Child;

typedef void LineHandler(void *context, const char *line);

typedef struct {
    void *context;
    LineHandler *on_output;
    LineHandler *on_log;
} ChildHooks;

/* It gets a session of its own, so that Ctrl-C reaches only us. NULL if it cannot be started. */
Child *child_start(uv_loop_t *loop, const char *const *arguments, ChildHooks hooks, Error *error);

/* Kills it if it still runs, and turns the loop until its handles are closed. */
void child_destroy(Child *child);

/* Dropped if the child has stopped reading. */
void child_write(Child *child, const char *text);

/* Such as "exited with status 1", once it has ended and all that it wrote has been heard. */
const char *child_ending(const Child *child);

bool child_ended_well(const Child *child);
