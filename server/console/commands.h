/* The table of commands. A new one is a function and a row. */
#pragma once

#include "server/console/interpreter.h"
#include "server/io/words.h"

typedef struct {
    Interpreter *interpreter;
    Match *match;
    Words words; /* What follows the name: as many as the command's row allows. */
    Buffer *reply;
    Error *error;
} Call;

/* A failure must change nothing. */
typedef bool CommandFunction(const Call *call);

/* The line is trimmed and not empty. */
bool commands_run(Interpreter *interpreter, char *line, Error *error);

/* A line that says what was done, if a person is reading. Always true. */
__attribute__((format(printf, 2, 3))) bool call_confirm(const Call *call, const char *format, ...);

/* In flow_commands.c. */
CommandFunction command_pause, command_resume, command_step, command_exec, command_quit;

/* In world_commands.c. */
CommandFunction command_set, command_tune, command_spawn, command_dump;

/* In admin_commands.c. */
CommandFunction command_status, command_say, command_kick, command_ban, command_unban, command_bans,
    command_password, command_map, command_mode, command_bots, command_restart;
