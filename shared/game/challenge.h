/* The range's scored challenges. Each is a station: clear all of its targets, against the clock. */
#pragma once

#include "shared/game/map/map.h"

enum { CHALLENGE_COUNT = 5, CHALLENGE_NONE = -1, CHALLENGE_TARGETS_MAX = 24 };

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD } Medal;

typedef enum { CLEARED_BY_SIGHT, CLEARED_BY_BOUNCE, CLEARED_BY_TOUCH, CLEARED_BY_BLAST } Clearing;

typedef struct {
    const char *station;
    const char *title;
    const char *goal;
    const char *slip; /* What costs time, or NULL. */
    Clearing clearing;
    float gold_s; /* Silver is half as long again, and bronze three times as long. */
} Challenge;

const Challenge *challenge_get(int index);

/* Of the station that holds the place, or CHALLENGE_NONE. */
int challenge_at(const Map *map, Vec2 place);

/* The markers and dummies in its station, in the map's order. Returns how many. */
int challenge_targets(const Map *map, int index, Vec2 targets[CHALLENGE_TARGETS_MAX]);

float challenge_medal_s(int index, Medal medal);
Medal challenge_medal(int index, float taken_s);
const char *medal_name(Medal medal);
