/* A program's command line: its description, and the parser that reads arguments against it. */
#pragma once

#include "shared/base/exit_status.h"
#include "shared/platform/option.h"
#include <stdio.h>

enum {
    PROGRAM_CONTINUE = -1,
    PROGRAM_OPTIONS_MAX = 96,
    PROGRAM_OPERANDS_MAX = 32,
};

typedef struct {
    const char *operands[PROGRAM_OPERANDS_MAX];
    int operand_count;
    char **rest; /* What follows `--`, if the program passes it on. */
    int rest_count;
    bool given[PROGRAM_OPTIONS_MAX];
    bool wants_help;
    bool wants_manual;
    bool wants_version;
} Arguments;

/* The first call of main. Sets up the log and the standard streams, parses the arguments, and
 * answers --help, --help=man and --version. Returns PROGRAM_CONTINUE, or the status to exit with,
 * having printed why. */
int program_start(const Program *program, int argc, char **argv, void *settings,
                  Arguments *arguments);

/* The parsing alone: prints nothing. Takes `--name value` and `--name=value`. */
bool program_parse(const Program *program, int argc, char **argv, void *settings,
                   Arguments *arguments, Error *error);

/* Logs one line about a wrong command line, and returns EXIT_USAGE. */
__attribute__((format(printf, 2, 3))) int program_refuse(const Program *program, const char *format,
                                                         ...);

bool program_was_given(const Program *program, const Arguments *arguments, const char *name);

/* In any letter case, with `_` read as `-`. NULL if there is none. */
const Option *program_find_option(const Program *program, const char *name);

/* The option that a misspelt name most likely meant, or NULL if none is close. */
const char *program_nearest_option(const Program *program, const char *name);
