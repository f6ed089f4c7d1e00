/* Where on a map players were seen, and where they fell. */
#pragma once

#include "shared/game/map/map.h"

typedef enum { HEAT_SEEN, HEAT_FELL, HEAT_KIND_COUNT } HeatKind;

/* All zero is empty. */
typedef struct {
    int width, height;
    int rounds;
    int totals[HEAT_KIND_COUNT];
    int *counts[HEAT_KIND_COUNT]; /* By tile, row after row. */
} Heat;

Heat heat_create(const Map *map);
void heat_destroy(Heat *heat);

/* A place off the map is not counted. */
void heat_add(Heat *heat, HeatKind kind, Vec2 place);
