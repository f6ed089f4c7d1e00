/* The rows that choose a mode and a map that suits it, for hosting and for changing the map. */
#pragma once

#include "client/ui/form.h"
#include "shared/game/map/map.h"
#include "shared/game/mode.h"

typedef struct {
    ModeId mode;
    const char *map; /* A shipped map's name, CATALOGUE_RANDOM_MAP, or NULL for the own map. */
    char own_map[MAP_NAME_BYTES]; /* The one being played, if the menu could not offer it else. */
} MatchChoice;

/* A name that is not known, or a map that does not suit the mode, gives way to one that is. */
MatchChoice match_choice_from(const char *mode_name, const char *map_name);

/* Starts on what is being played, even if that is a map from a file. */
MatchChoice match_choice_playing(ModeId mode, const char *map_name);

void match_rows_describe(Form *form, MatchChoice *choice);
