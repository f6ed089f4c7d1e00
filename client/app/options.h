/* The command line of `sightline`. */
#pragma once

#include <stdint.h>

#include "protocol/transport/address.h"
#include "shared/platform/program.h"

enum { PASSWORD_TEXT_BYTES = 256 };

typedef struct {
    const char *address; /* To join, or NULL. */
    const char *name;
    const char *password;
    bool spectate;
    bool host;
    char **server_flags; /* What follows `--`. */
    int server_flag_count;
    bool browse;
    const char *replay;

    bool list;
    bool json;
    const char *discover;
    Host discover_host; /* HOST_ANY asks every network. */

    const char *size;
    int width;
    int height;
    const char *font;

    bool autopilot;
    int frames; /* Zero is no limit. */
    const char *screenshot;
    bool verbose;
} Options;

/* Returns PROGRAM_CONTINUE, or the status to exit with, having printed why. */
int options_read(Options *options, int argc, char **argv);
