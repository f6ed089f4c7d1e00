/* The rows that choose a mode and a map that suits it, for hosting and for changing the map. */
#pragma once

#include "client/app/app.h"
#include "client/platform/storage.h"
#include "client/ui/form.h"
#include "shared/game/map/map.h"
#include "shared/game/mode.h"

typedef struct {
    ModeId mode;
    int map; /* Counts the shipped maps, the random one, the files, and then the own map. */
    MapList files;
    char own_map[MAP_NAME_BYTES]; /* The one being played, unless it is shipped or random. */
} MatchChoice;

/* A name that is not known, or a map that does not suit the mode, gives way to one that is. */
void match_choice_init(MatchChoice *choice, const char *mode_name, const char *map_name);

/* Starts on what is being played, even if that is a map from a file. */
void match_choice_init_playing(MatchChoice *choice, ModeId mode, const char *map_name);

/* The name to remember the map by. NULL for the own map. */
const char *match_choice_map_name(const MatchChoice *choice);

/* The map as the server takes it. False for the own map. */
bool match_choice_map_argument(const MatchChoice *choice, char argument[STORAGE_PATH_BYTES]);

void match_choice_describe(Form *form, MatchChoice *choice);

/* `bots` is how many players they top the match up to. True when it changes. */
bool match_choice_describe_bots(Form *form, int *bots);

/* Has the server change to it. */
void match_choice_send(App *app, const MatchChoice *choice);
