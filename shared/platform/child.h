/* A child process that is spoken to in lines, through pipes. Only stopping it blocks. */
#pragma once

#include "shared/base/error.h"

enum { CHILD_LINE_BYTES_MAX = 4 << 20 }; /* What a line holds past this is dropped. */

typedef struct Child Child;

/* The line has no newline. */
typedef void LineHandler(void *context, const char *line);

typedef struct {
    const char *const *arguments; /* From the program's path, up to a NULL. */
    LineHandler *on_output;
    LineHandler *on_log;
    void *context;
    const char *variable;   /* NAME=VALUE, for its environment and not for ours. May be NULL. */
    struct uv_loop_s *loop; /* Delivers its lines. With NULL, only child_poll does. */
    bool detached;          /* In a session of its own, so that Ctrl+C reaches only us. */
} ChildOptions;

typedef struct {
    int status;
    int signal; /* That ended it, or zero. */
} ChildExit;

/* NULL if it cannot be started. */
Child *child_start(const ChildOptions *options, Error *error);

/* Closes its input, waits for it to end, and hands over its last lines. One that lingers is asked
 * to stop, and then killed. */
void child_stop(Child *child);

/* At once, if it still runs. */
void child_kill(Child *child);

/* Stops it first. */
void child_destroy(Child *child);

/* Hands over the lines that it has written. */
void child_poll(Child *child);

/* False if it is not reading its input. */
bool child_write(Child *child, const char *text);

/* True once it has exited and its last lines have been handed over. */
bool child_has_ended(const Child *child);

/* All zero while it runs. */
ChildExit child_exit(const Child *child);

/* Such as "exited with status 1". NULL until it has ended. */
const char *child_ending(const Child *child);
