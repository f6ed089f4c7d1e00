/* One setting: a row of the table that drives a program's flags, help, manual and config keys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "shared/base/error.h"

enum { OPTION_LIST_MAX = 256 };

typedef struct {
    const char *items[OPTION_LIST_MAX];
    int count;
} OptionList;

/* Each says what the settings struct holds at the row's offset. */
typedef enum {
    OPTION_HEADING,  /* Nothing: `help` is a title above the rows that follow. */
    OPTION_SWITCH,   /* bool. Takes no value as a flag, and yes or no in a file. */
    OPTION_INTEGER,  /* int, from `least` to `most`. */
    OPTION_UINT64,   /* uint64_t, any value. */
    OPTION_NUMBER,   /* double, from `least` to `most`. */
    OPTION_DURATION, /* double seconds, from `least` to `most`; written 90, 90s, 1.5m or 2h. */
    OPTION_TEXT,     /* const char *, borrowed. At most `most` bytes, unless that is 0. */
    OPTION_LIST,     /* OptionList of borrowed texts. Each use of the flag adds one. */
} OptionType;

/* Defaults are whatever the settings hold before parsing; `help` should mention them. */
typedef struct {
    const char *name; /* Without its dashes. */
    OptionType type;
    size_t offset;
    const char *value_name; /* Such as "N". FILE, DIR, PATH or MAP at its start marks a path. */
    const char *help;
    double least;
    double most;
    bool (*check)(const char *text, Error *error); /* Optional, for a text or a list's item. */
    bool secret;                                   /* Its value is never printed. */
} Option;

bool option_is_path(const Option *option);

/* Stores one value, with a path's `~` expanded. A failure changes nothing; its error leaves the
 * caller to name the option. */
bool option_set(const Option *option, void *settings, const char *text, Error *error);

/* Where the settings hold the option's value. */
const void *option_value(const Option *option, const void *settings);

typedef struct {
    const char *name;
    const char *usage;   /* What follows the name, such as "[OPTION]... [HOST[:PORT]]". */
    const char *summary; /* A phrase, such as "host a Sightline match". */
    const char *notes;   /* Optional paragraphs below the options; indent a line of an example. */
    const Option *options;
    int option_count;
    int operands_max;     /* How many bare arguments it takes. */
    bool passes_rest;     /* Whether what follows `--` is for another program, or is operands. */
    bool sorts_own_files; /* Otherwise no two flags may name one file, since one may write it. */
} Program;
