/* The server's option table, which drives its flags, help, manual page and config keys. */
#pragma once

#include "server/config/settings.h"

extern const Program server_program;

/* The rules between options, which no one row can state. */
bool options_agree(const Settings *settings, Error *error);
