/* The table of commands. A new one is a function and a row. */
#pragma once

#include "server/admin/interpreter.h"
#include "server/io/words.h"

/* The line is trimmed and not empty. */
bool commands_run(Interpreter *interpreter, char *line, Error *error);

/* NULL past the last. */
const char *commands_name(int index);

/* In script_commands.c. */
CommandFunction command_pause, command_resume, command_step, command_exec, command_quit;

/* In world_commands.c. */
CommandFunction command_tune, command_spawn, command_dump;
bool call_set_physics(const Call *call, const char *key, char *value);

/* In setting_commands.c. */
CommandFunction command_set, command_rotation, command_reload;

/* In player_commands.c. */
CommandFunction command_kick, command_mute, command_unmute, command_team, command_spectate;

/* In evening_commands.c. */
CommandFunction command_results, command_record, command_drain;

/* In ban_commands.c. */
CommandFunction command_ban, command_unban, command_bans;

/* In admin_commands.c. */
CommandFunction command_status, command_say, command_next, command_password, command_link,
    command_map, command_mode, command_bots, command_restart, command_start, command_lobby;
