/* The flags of sightline-soak, and the command that repeats a run. */
#pragma once

#include <stdint.h>

#include "server/soak/violations.h"
#include "shared/platform/file.h"
#include "shared/platform/program.h"

enum {
    UNSET = -1, /* A number that the command line leaves open. */

    ID_LIST_MAX = 64,
};

typedef struct {
    int from;
    int to;
    int step;
} Ramp;

typedef enum {
    FAULT_CHURN,
    FAULT_LOSS,
    FAULT_BURSTS,
    FAULT_LATENCY,
    FAULT_JITTER,
    FAULT_DUPLICATES,
    FAULT_REORDERING,
    FAULT_DRIFT,
    FAULT_MAP_CHANGE,
    FAULT_WRAP,
    FAULT_COUNT
} FaultKind;

extern const char *const fault_names[FAULT_COUNT];

/* Of skills, brains, routes or faults, in the order given. */
typedef struct {
    int ids[ID_LIST_MAX];
    int count;
} IdList;

typedef struct {
    int bots;
    uint64_t seed;
    const char *map;
    const char *mode;
    int enemies;
    int threads; /* Zero if it was not given. */
    OptionList tune;
    OptionList skill;
    OptionList brain;
    OptionList transport;
    int think_every;
    const char *ramp;
    double duration_s;
    int rounds;
    double budget_s;
    const char *connect;
    const char *http;
    const char *password;
    bool is_virtual;
    int seeds;
    double loss_percent;
    double latency_ms;
    double jitter_ms;
    bool churn;
    OptionList without;
    int keep_bots;
    double shrink_s;
    OptionList maxima;
    OptionList minima;
    OptionList merge;
    const char *compare;
    bool json;
    const char *html;
    const char *junit;
    const char *out;
    const char *config;
    FileData config_text; /* What the file's values point into. */
    Arguments arguments;
    IdList skills; /* Parsed from `skill` and `brain`. */
    IdList brains;
    IdList routes;         /* From `transport`. */
    IdList dropped_faults; /* From `without`. */
    Ramp steps;            /* Parsed from `ramp`. */
} SoakSettings;

/* Returns PROGRAM_CONTINUE, or the status to exit with, having printed why. */
int command_line_parse(SoakSettings *settings, int argc, char **argv);

/* Logs a usage error, and returns the status to exit with. */
int command_line_refuse(const Error *error);

/* Whether the soak runs a sightline-server of its own. */
bool command_line_starts_server(const SoakSettings *settings);

/* Whether any bot joins as a browser does. */
bool command_line_uses_web(const SoakSettings *settings);

/* Which also repeats the one run of a sweep that had this seed. */
void command_line_to_repeat(const SoakSettings *settings, uint64_t seed, int seeds,
                            char command[REPEAT_COMMAND_BYTES]);

/* The flags that decide the load, whatever judges it and wherever the server is. */
void command_line_to_scenario(const SoakSettings *settings, char flags[REPEAT_COMMAND_BYTES]);

/* For settings that are derived from the user's: whether their command shows this flag. */
void command_line_show_flag(SoakSettings *settings, const char *name, bool shown);
