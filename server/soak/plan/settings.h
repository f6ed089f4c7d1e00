/* The command line of sightline-soak. */
#pragma once

#include <stdint.h>

#include "shared/platform/program.h"

enum {
    UNNAMED = -1, /* A number that the command line leaves open. */
    REPEAT_COMMAND_BYTES = 2048,
};

typedef struct {
    int bots;
    uint64_t seed;
    const char *map;
    const char *mode;
    int enemies;
    OptionList tune;
    OptionList skill;
    OptionList brain;
    int think_every;
    double duration_s;
    int rounds;
    double budget_s;
    const char *connect;
    const char *password;
    bool is_virtual;
    int seeds;
    double loss_percent;
    double latency_ms;
    double jitter_ms;
    bool churn;
    OptionList limits;
    bool json;
    const char *html;
    const char *out;
    Arguments arguments;
} Settings;

/* Returns PROGRAM_CONTINUE, or the status to exit with, having printed why. */
int settings_read(Settings *settings, int argc, char **argv);

/* Whether the soak runs a sightline-server of its own. */
bool settings_start_server(const Settings *settings);

/* Which also repeats the one run of a sweep that had this seed. */
void settings_repeat_command(const Settings *settings, uint64_t seed, int seeds,
                             char command[REPEAT_COMMAND_BYTES]);
