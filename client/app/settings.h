/* What the player has chosen, and what the menus remember from one evening to the next. */
#pragma once

#include "client/input/bindings.h"
#include "shared/game/ids.h"
#include "shared/game/map/map.h"

enum {
    SETTINGS_WORD_BYTES = 16,
    SETTINGS_ADDRESS_BYTES = 128,
    SETTINGS_PLAYERS_MAX = 16,
};

typedef struct {
    char name[NAME_BYTES];
    int volume_percent;
    bool fullscreen;
    int quality; /* A Quality. */
    bool shake;
    bool hints;
    int keyboard_scheme; /* SCHEME_MOUSE or SCHEME_CLASSIC. */
    bool aim_assist;
    Bindings bindings;

    char last_address[SETTINGS_ADDRESS_BYTES];
    char host_mode[SETTINGS_WORD_BYTES];
    char host_map[MAP_NAME_BYTES];
    int host_bots; /* Bots top the match up to this many players. */
    char host_skill[SETTINGS_WORD_BYTES];
    bool host_records;
} Settings;

/* The name is that of the account. */
Settings settings_defaults(void);
