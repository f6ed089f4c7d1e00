#include "shared/game/challenge.h"

#include <string.h>

#include "shared/base/require.h"

static const Challenge challenges[CHALLENGE_COUNT] = {
    {STATION_VISION, "Lookout", "Be the guard: catch every target in your cone", NULL,
     CLEARED_BY_SIGHT, 6},
    {STATION_GRAVITY, "Bull's-eye", "Drop a ball on every target", NULL, CLEARED_BY_BOUNCE, 7},
    {STATION_COLLISION, "Tight squeeze", "Run over every target, and touch nothing",
     "You touched it", CLEARED_BY_TOUCH, 11},
    {STATION_ARTILLERY, "Long shot", "Hit every dummy with a grenade. Mind the wind", NULL,
     CLEARED_BY_BLAST, 20},
    {STATION_STEERING, "Ghost run", "Run over every target without being spotted",
     "You were spotted", CLEARED_BY_TOUCH, 25},
};

const Challenge *challenge_get(int index)
{
    REQUIRE(index >= 0 && index < CHALLENGE_COUNT);
    return &challenges[index];
}

int challenge_at(const Map *map, Vec2 place)
{
    const MapObject *station = map_area_at(map, MAP_STATION, place);
    for (int i = 0; station != NULL && i < CHALLENGE_COUNT; i++) {
        if (strcmp(station->text, challenges[i].station) == 0) {
            return i;
        }
    }
    return CHALLENGE_NONE;
}

int challenge_targets(const Map *map, int index, Vec2 targets[CHALLENGE_TARGETS_MAX])
{
    int count = 0;
    for (int i = 0; i < map->object_count && count < CHALLENGE_TARGETS_MAX; i++) {
        const MapObject *object = &map->objects[i];
        if ((map_object_is(object, KIND_MARKER) || map_object_is(object, KIND_DUMMY)) &&
            challenge_at(map, object->position) == index) {
            targets[count++] = object->position;
        }
    }
    return count;
}

float challenge_medal_s(int index, Medal medal)
{
    return challenge_get(index)->gold_s * (medal == MEDAL_GOLD     ? 1
                                           : medal == MEDAL_SILVER ? 1.5F
                                                                   : 3);
}

Medal challenge_medal(int index, float taken_s)
{
    Medal medal = MEDAL_GOLD;
    while (medal > MEDAL_NONE && taken_s > challenge_medal_s(index, medal)) {
        medal--;
    }
    return medal;
}

const char *medal_name(Medal medal)
{
    static const char *const names[] = {"No medal", "Bronze", "Silver", "Gold"};
    return names[medal];
}
