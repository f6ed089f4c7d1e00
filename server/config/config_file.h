/* The INI file: options under [server], and game numbers under [tuning]. It is read here and
 * not by inih, which cuts lines at 199 bytes, knows no quotes, and drops what follows a `]`. */
#pragma once

#include "server/config/options.h"
#include "shared/base/error.h"

enum { CONFIG_FILE_BYTES_MAX = 1024 * 1024 };

/* An error about its contents starts FILE:LINE, and never quotes a password. */
bool config_file_read(const char *path, ServerSettings *settings, Error *error);

/* For another program's file of the same syntax. `written` is for config_value_read. */
typedef bool ConfigEntryTaker(void *context, const char *section, const char *key, char *written,
                              Error *error);
bool config_text_parse(const char *path, char *text, ConfigEntryTaker *take, void *context,
                       Error *error);

/* Cuts the trimmed text down to its value, in place. NULL if that would be a guess. */
char *config_value_read(char *written, const Option *option, Error *error);
