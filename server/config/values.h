/* The kinds of value that flags, config keys and console commands have in common. */
#pragma once

#include "server/match/match_options.h"
#include "shared/cli/file.h"

/* A Stage that owns its map's name. */
typedef struct {
    char map[FILE_PATH_BYTES];
    bool has_mode;
    ModeId mode;
} StageText;

/* Four dotted numbers, or "localhost". */
bool value_to_ip(const char *text, uint32_t *ip, Error *error);

/* ADDR:PORT, where the port may be 0. */
bool value_to_address(const char *text, Address *address, Error *error);

bool value_to_mode(const char *text, ModeId *mode, Error *error);

/* "MAP" or "MAP MODE". A map's path may hold spaces, with or without quotes. */
bool value_to_stage(const char *text, StageText *stage, Error *error);

static inline Stage stage_of(const StageText *text)
{
    return (Stage){text->map, text->has_mode, text->mode};
}
