/* The name that a new recording takes. */
#pragma once

#include "shared/platform/file.h"

enum { RECORDING_NUMBER_MAX = 100000 };

/* Fills in the strftime fields of the file's name, in local time. If `night.slrec` is then taken,
 * it gives the first that is free of `night-2.slrec`, `night-3.slrec` and so on. False if no file
 * could be recorded there. It creates nothing. */
bool recording_name_choose(const char *pattern, char path[FILE_PATH_BYTES], Error *error);
