#include "shared/game/map/map_modes.h"

bool map_plays_mode(const Map *map, ModeId mode, Error *error)
{
    bool lacks_treasure = map_count(map, MAP_TREASURE) == 0;
    bool lacks_exit = map_count(map, MAP_EXIT) == 0;
    if (mode != MODE_HEIST || !(lacks_treasure || lacks_exit)) {
        return true;
    }
    const char *lacking = !lacks_exit       ? "a treasure"
                          : !lacks_treasure ? "an exit"
                                            : "a treasure and an exit";
    return error_set(error, "map %s cannot be played in heist mode: it lacks %s (try deathmatch)",
                     map->name, lacking);
}

ModeId map_default_mode(const Map *map)
{
    Error ignored;
    if (!map_plays_mode(map, MODE_HEIST, &ignored)) {
        return MODE_DEATHMATCH;
    }
    return map_count(map, MAP_STATION) > 0 ? MODE_RANGE : MODE_HEIST;
}
