/* The desktop's storage: files in SDL's preferences folder. */
#pragma once

#include "client/platform/storage.h"

/* Finds the folder, and makes what is missing. Call it before any thread starts. If the system
 * gives no folder, it warns, and nothing is stored. */
void storage_open(void);
