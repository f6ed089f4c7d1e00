/* The table of commands. A new one is a function and a row. */
#pragma once

#include "server/admin/interpreter.h"
#include "server/io/words.h"

/* The line is trimmed and not empty. */
bool commands_run(Interpreter *interpreter, char *line, Error *error);

/* In script_commands.c. */
CommandFunction command_pause, command_resume, command_step, command_exec, command_quit;

/* In world_commands.c. */
CommandFunction command_set, command_tune, command_spawn, command_dump;

/* In ban_commands.c. */
CommandFunction command_ban, command_unban, command_bans;

/* In admin_commands.c. */
CommandFunction command_status, command_say, command_kick, command_password, command_link,
    command_map, command_mode, command_bots, command_restart, command_start, command_lobby;
