/* The files of --out and --html. A manifest in the folder says which files a soak wrote, and what
 * they held, so that the next one can remove those and no others. */
#pragma once

#include "server/soak/command_line.h"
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

/* Checks that the page and the folder can be written and will destroy nothing. Then locks the
 * folder, if there is one, and removes what earlier soaks left in it. Returns PROGRAM_CONTINUE or,
 * with nothing removed, the status to exit with. */
int outputs_prepare(const SoakSettings *settings, OutFolder **folder, Error *error);

/* These accept NULL, which stands for no --out. */

void out_folder_close(OutFolder *folder);

/* Call before the file is written. Safe on any thread. */
OutPath out_folder_claim(OutFolder *folder, const char *name);

/* Under a name that no file has. */
OutPath out_folder_claim_recording(OutFolder *folder, uint64_t seed);

/* Only a failure's recording is worth its space. */
void outputs_keep_recording_if(const OutPath *path, bool failed);
