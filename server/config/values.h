/* The kinds of value that flags, config keys and console commands have in common. */
#pragma once

#include "server/match/match_types.h"
#include "shared/base/text.h"
#include "shared/platform/file.h"

/* A RoundSetup that owns its map's name. */
typedef struct {
    char map[FILE_PATH_BYTES];
    bool has_mode;
    ModeId mode;
} RoundSetupText;

/* Four dotted numbers, or "localhost". */
bool value_to_host(const char *text, Host *host, Error *error);

/* ADDR:PORT, where the port may be 0. */
bool value_to_address(const char *text, Address *address, Error *error);

static inline bool value_is_off(const char *text)
{
    return text != NULL && text_equal_ignoring_case(text, "off");
}

bool value_to_mode(const char *text, ModeId *mode, Error *error);

/* "MAP" or "MAP MODE". A map's path may hold spaces, with or without quotes. */
bool value_to_round_setup(const char *text, RoundSetupText *setup, Error *error);

static inline RoundSetup round_setup_of(const RoundSetupText *text)
{
    return (RoundSetup){text->map, text->has_mode, text->mode};
}
