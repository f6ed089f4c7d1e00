/* The table of commands. A new one is a function and a row. */
#pragma once

#include "server/admin/interpreter.h"
#include "server/io/words.h"

typedef struct {
    Interpreter *interpreter;
    Match *match;
    Words words; /* What follows the name: as many as the command's row allows. */
    Buffer *reply;
    Error *error;
} Call;

/* A failure must change nothing, unless its error says what. */
typedef bool CommandFunction(const Call *call);

/* The line is trimmed and not empty. */
bool commands_run(Interpreter *interpreter, char *line, Error *error);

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

/* In flow_commands.c. */
CommandFunction command_pause, command_resume, command_step, command_exec, command_quit;

/* In world_commands.c. */
CommandFunction command_set, command_tune, command_spawn, command_dump;

/* In ban_commands.c. */
CommandFunction command_ban, command_unban, command_bans;

/* In admin_commands.c. */
CommandFunction command_status, command_say, command_kick, command_password, command_map,
    command_mode, command_bots, command_restart;
