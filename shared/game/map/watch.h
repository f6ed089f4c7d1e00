/* The ground that a map's creatures see while nothing disturbs them: from a post, over a turret's
 * sweep, and anywhere along a route. Where their movement is not fixed, it errs toward "seen". */
#pragma once

#include "shared/game/map/exposure.h"
#include "shared/game/map/map.h"
#include "shared/game/tuning.h"
#include "shared/vision/cone.h"

typedef struct {
    const Map *map;
    const Terrain *terrain;
    const Tuning *tuning;
} Watch;

/* The creature's cone, were it at `eye`. A turret's spans its whole sweep. */
Cone watch_cone(const Watch *watch, const MapObject *creature, Vec2 eye, float facing_deg);

/* Whether it ever sees a player who stands at `place`. False for an object that is no creature. */
bool watch_covers(const Watch *watch, const MapObject *creature, Vec2 place);

/* The quick part of that answer: from its post, or from the points of its route alone. */
bool watch_covers_from_stops(const Watch *watch, const MapObject *creature, Vec2 place);

/* The first creature that does, or NULL. */
const MapObject *watch_find(const Watch *watch, Vec2 place);

/* watch_find for many places, with work in proportion to the map's objects, not to their pairs. */
typedef struct {
    Watch watch;
    Exposure exposure;
    int *creatures; /* Indices of the map's objects. */
    Box *beats;     /* The bounds of each one's route. */
    int creature_count;
    float range_m, stray_m; /* The greatest of any creature. */
    int64_t steps_left;
} Survey;

Survey survey_create(Watch watch);
void survey_destroy(Survey *survey);

/* False, with no answer, once the map's allowance of work is spent. */
bool survey_find(Survey *survey, Vec2 place, const MapObject **creature);
