/* Runs commands in order. A long one (`step`, `exec`) is left unfinished for the caller to carry
 * on in small pieces, so that ticks and signals are served in between. One that waits for another
 * thread suspends the interpreter, and the commands after it wait too. */
#pragma once

#include "server/admin/command_context.h"
#include "server/io/words.h"
#include <stdio.h>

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

/* Set `target`, `run` and `chatty`, and leave the rest zero. With no `loop`, work for the pool is
 * done on the spot. */
typedef struct Interpreter {
    const CommandContext *target;
    bool (*run)(struct Interpreter *interpreter, char *line, Error *error);
    const AdminCaller *caller; /* NULL unless the commands come from afar. */
    bool chatty;               /* A person is reading, so success is confirmed too. */
    Buffer reply;              /* The caller takes it away. */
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

typedef struct {
    Interpreter *interpreter;
    Match *match;
    Words words; /* What follows the name: as many as the command's row allows. */
    Buffer *reply;
    Error *error;
} Call;

/* A failure must change nothing, unless its error says what. */
typedef bool CommandFunction(const Call *call);

/* Fails from afar: whoever has only the admin password may not read or write the server's files. */
bool call_may_name_file(const Call *call);

/* The same, unless the map is a shipped or a generated one. */
bool call_may_name_map(const Call *call, const char *map);

/* A line that says what was done, if a person is reading. Always true. */
__attribute__((format(printf, 2, 3))) bool call_confirm(const Call *call, const char *format, ...);

/* The end of a command that finishes later. It runs on the loop, with a call that has no words,
 * and replies or fails as a command does. It may suspend the command again. It runs even if the
 * server has begun to stop, when the match still exists but the loop's handles are closing. */
typedef bool CommandFinish(const Call *call, void *state);

/* Runs `work` on libuv's pool, and then `finish`, which releases `state`. Return its result. The
 * words do not last, so `state` must hold copies. */
bool call_on_pool(const Call *call, void (*work)(void *state), CommandFinish *finish, void *state);

/* For a command that waits for anything else: suspend it and return true, then resume it once. */
Interpreter *call_suspend(const Call *call);
void interpreter_resume(Interpreter *interpreter, CommandFinish *finish, void *state);
