/* The server's option table, which drives its flags, help, manual page and config keys. */
#pragma once

#include "server/config/settings.h"

extern const Program server_program;

/* Whether its value is a config file to read. */
bool option_names_config(const Option *option);

/* How many things are asked for instead of hosting. */
int options_count_actions(const Settings *settings);

/* The rules between options, which no one row can state. */
bool options_agree(const Settings *settings, Error *error);
