/* The folder named by --out. */
#pragma once

#include "shared/cli/file.h"
#include "tests/soak/plan/plan.h"

typedef struct {
    char text[FILE_PATH_BYTES]; /* Empty without --out. */
} OutPath;

/* With any folders above it. */
bool out_folder_make(const char *folder, Error *error);

OutPath out_path(const Settings *settings, const char *name);

/* Where to record a run: a name that no earlier recording has. */
OutPath out_recording_path(const Plan *plan);

/* Only a failure's recording is worth its space. */
void out_settle_recording(const OutPath *path, bool failed);
