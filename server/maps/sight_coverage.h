/* Sight coverage: the ground that a map's creatures see while nothing disturbs them.
 * That is from a post, over a sweep, and anywhere along a route. Where their movement is not fixed,
 * it errs toward "seen". */
#pragma once

#include "shared/game/map/map.h"
#include "shared/game/tuning.h"
#include "shared/vision/cone.h"

typedef struct {
    const Map *map;
    const Terrain *terrain;
    const Tuning *tuning;
} Coverage;

/* The creature's cone, were it at `eye`. It spans the whole of a sweep. */
Cone coverage_cone(const Coverage *coverage, const MapObject *creature, Vec2 eye, float facing_deg);

/* Whether it ever sees a player who stands at `place`. False for an object that is no creature. */
bool coverage_sees(const Coverage *coverage, const MapObject *creature, Vec2 place);

/* The quick part of that answer: from its post, or from the points of its route alone. */
bool coverage_sees_from_stops(const Coverage *coverage, const MapObject *creature, Vec2 place);

/* The first creature that does, or NULL. */
const MapObject *coverage_find(const Coverage *coverage, Vec2 place);

/* coverage_find for many places, with work in proportion to the map's objects, not to their pairs.
 */
typedef struct CoverageIndex CoverageIndex;

CoverageIndex *coverage_index_create(Coverage coverage);
void coverage_index_destroy(CoverageIndex *index);

/* False, with no answer, once the map's budget of work is spent. */
bool coverage_index_find(CoverageIndex *index, Vec2 place, const MapObject **creature);
