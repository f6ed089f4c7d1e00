/* Reads the server's settings from its flags and config files. */
#pragma once

#include "server/config/options.h"
#include <stdint.h>

#include "shared/game/tuning.h"
#include "shared/platform/file.h"
#include "shared/platform/program.h"

/* Reads the command line and any config file that it names; a flag beats the file. Returns
 * PROGRAM_CONTINUE, or the status to exit with, having said why. Release the settings either way.
 */
int settings_read(ServerSettings *settings, int argc, char **argv);
void settings_release(ServerSettings *settings);

/* Reads the config file of `first` under the same flags. Release the settings either way. */
bool settings_read_again(ServerSettings *settings, const ServerSettings *first, Error *error);

/* Whether a flag or the file named this option, even if only to repeat its default. */
bool settings_has(const ServerSettings *settings, const char *name);

Tuning settings_tuning(const ServerSettings *settings);

/* The config file in use, or NULL. */
const char *settings_config_path(const ServerSettings *settings);
