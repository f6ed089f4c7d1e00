/* One conversation with an administrator, paced by the loop: it works in short slices, asks for
 * input only when it has run all that it holds, and waits while its replies go unread. So neither
 * a fast writer nor a slow reader can cost memory or delay a tick. It also waits after a burst of
 * commands that reach every client, who would be dropped for falling behind. */
#pragma once

#include "server/admin/interpreter.h"

enum { CONSOLE_CHUNK_BYTES = 16 * 1024 };

/* The stream at the other end. */
typedef struct {
    void *context;
    /* Asks for one later call of console_take_input or console_end_input. */
    void (*request_input)(void *context);
    void (*write)(void *context, const char *bytes, size_t length);
    size_t (*backlog)(void *context);
    /* The input has ended, all of it has run, and every reply is written. */
    void (*finish)(void *context);
    /* May be NULL. True if it will answer the request for input later, despite a failed read. */
    bool (*recover)(void *context, int status);
    /* May be NULL. Takes what a stream gave, and answers the request for input itself. */
    void (*take_keys)(void *context, const char *bytes, size_t length);
} ConsolePort;

/* Limits the rate of broadcasts, for all the consoles that share it. All zero is rested. */
typedef struct {
    uint64_t drained_ms; /* When all that was sent so far is paid for. */
} BroadcastLimiter;

typedef struct {
    ConsolePort port;
    BroadcastLimiter *limiter;
    Interpreter interpreter;
    int reply_sent;
    char chunk[CONSOLE_CHUNK_BYTES];
    Buffer input;
    int input_used;
    bool skipping_line; /* It was too long, and has been refused already. */
    bool input_ended;
    uv_idle_t work;
    uv_timer_t wait;
} Console;

void console_init(Console *console, uv_loop_t *loop, ConsolePort port, BroadcastLimiter *limiter);

/* Starts a conversation. Its `quit` stops the loop. */
void console_begin(Console *console, const CommandContext *target, bool chatty);

/* Frees what a conversation held, once it has finished or the loop has. Another may then begin. */
void console_release(Console *console);

void console_take_input(Console *console, const char *bytes, size_t length);
void console_end_input(Console *console);

/* Answers a request for input from a stream, whose `data` becomes the console. */
void console_read_stream(Console *console, uv_stream_t *stream);
