/* A child process whose three standard streams are pipes to this one. Only its end blocks. */
#pragma once

#include "client/app/line_reader.h"
#include "shared/base/error.h"

typedef struct Child Child;

typedef struct {
    const char *const *arguments; /* From the program's path, up to a NULL. */
    LineHandler *on_output;
    LineHandler *on_log;
    void *context;
    const char *variable; /* NAME=VALUE, for its environment and not for ours. May be NULL. */
} ChildOptions;

typedef struct {
    int status;
    int signal; /* That ended it, or zero. */
} ChildExit;

Child *child_start(const ChildOptions *options, Error *error);

/* Closes its input, waits for it to end, and hands over its last lines. One that lingers is asked
 * to stop, and then killed. */
void child_stop(Child *child);

/* Stops it first. */
void child_destroy(Child *child);

/* Hands over the lines that it has written. */
void child_poll(Child *child);

/* False if it is not reading its input. */
bool child_write(Child *child, const char *text);

/* True once it has exited and its last words have been read. */
bool child_has_ended(const Child *child);

ChildExit child_exit(const Child *child);
