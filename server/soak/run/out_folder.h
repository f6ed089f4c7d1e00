/* The folder named by --out. A list in it says which files a soak wrote, and what they held, so
 * that the next one can remove those and no others. */
#pragma once

#include "server/soak/plan/plan.h"
#include "shared/platform/file.h"

#define OUT_REPORT "report.json"
#define OUT_PAGE "report.html"
#define OUT_SERVER_LOG "server.log"

typedef struct OutFolder OutFolder;

typedef struct {
    char text[FILE_PATH_BYTES]; /* Absolute, or empty if the folder is NULL. */
} OutPath;

/* What one run leaves there beside the reports. */
typedef struct {
    OutPath recording;
    OutPath server_log;
} RunFiles;

/* Makes it, with any folders above it. Nothing in it is touched. */
bool out_folder_make(const char *path, Error *error);

/* Whether a soak may give one of its files this name. */
bool out_folder_uses_name(const char *name);

/* Locks it, and removes what earlier soaks left. NULL, with nothing removed, if it is in use or if
 * somebody else's file has a name that this soak needs. */
OutFolder *out_folder_open(const Settings *settings, Error *error);

/* These accept NULL, which stands for no --out. */

void out_folder_close(OutFolder *folder);

/* Call before the file is written. Safe on any thread. */
OutPath out_folder_claim(OutFolder *folder, const char *name);

/* Under a name that no file has. */
OutPath out_folder_claim_recording(OutFolder *folder, uint64_t seed);

/* Only a failure's recording is worth its space. */
void out_settle_recording(const OutPath *path, bool failed);
