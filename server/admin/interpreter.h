/* Runs commands in order. A long one (`step`, `exec`) is left unfinished for the caller to carry
 * on in small pieces, so that ticks and signals are served in between. One that waits for another
 * thread suspends the interpreter, and the commands after it wait too. */
#pragma once

#include "server/admin/realm.h"

enum {
    COMMAND_BYTES_MAX = 4000,
    SCRIPT_BYTES_MAX = 4 * 1024 * 1024,
    SCRIPT_DEPTH_MAX = 8,
};

typedef struct {
    char *path;
    char *text;
    char *rest;
    int line_number;
} Script;

/* Set `realm` and `chatty`, and leave the rest zero. With no `loop`, work for the pool is done on
 * the spot. */
typedef struct {
    const CommandContext *realm;
    bool chatty;  /* A person is reading, so success is confirmed too. */
    Buffer reply; /* The caller takes it away. */
    uv_loop_t *loop;
    void (*on_resume)(void *context); /* May be NULL. */
    void *context;
    bool suspended;
    int broadcast_lines; /* What its commands sent every client. The caller takes it away. */
    bool wants_quit;
    int steps_left;
    Script scripts[SCRIPT_DEPTH_MAX];
    int script_count;
} Interpreter;

void interpreter_release(Interpreter *interpreter);

/* Takes one terminated line, without its newline, and may change it. Only when not busy. */
void interpreter_run(Interpreter *interpreter, char *line, size_t length);

bool interpreter_is_busy(const Interpreter *interpreter);

/* One tick of a `step`, or one line of an `exec`. Only when not suspended. */
void interpreter_carry_on(Interpreter *interpreter);

/* Its lines run next, before the rest of any script that is running. Takes the text. */
bool interpreter_enter_script(Interpreter *interpreter, const char *path, char *text, Error *error);
