/* The command line of `sightline`. */
#pragma once

#include "client/settings/settings.h"
#include "shared/platform/program.h"

typedef struct {
    LaunchOptions launch;

    bool list;
    bool json;
    const char *discover;

    const char *size;
    int width;
    int height;
    const char *font;
    const char *screenshot;
} Options;

/* Returns PROGRAM_CONTINUE, or the status to exit with, having printed why. */
int options_read(Options *options, int argc, char **argv);
