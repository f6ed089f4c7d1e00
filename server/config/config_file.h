/* The INI file: options under [server], and game numbers under [tuning]. It is read here and
 * not by inih, which cuts lines at 199 bytes, knows no quotes, and drops what follows a `]`. */
#pragma once

#include "server/config/options.h"
#include "shared/base/error.h"

enum { CONFIG_FILE_BYTES_MAX = 1024 * 1024 };

/* An error about its contents starts FILE:LINE, and never quotes a password. */
bool config_file_read(const char *path, ServerSettings *settings, Error *error);
