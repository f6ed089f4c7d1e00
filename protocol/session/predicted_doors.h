/* The doors near our own body, run ahead of the server with it, so that one can be opened and
 * walked through with no correction. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "shared/game/client_terrain.h"

enum { PREDICTED_DOORS_MAX = 8 };

typedef struct {
    EntityView things[PREDICTED_DOORS_MAX]; /* With whatever else the use button might choose. */
    int count;
} PredictedDoors;

PredictedDoors predicted_doors_of(const Frame *frame, Vec2 own_position);

/* Makes the terrain agree with them. */
void predicted_doors_apply(const PredictedDoors *doors, ClientTerrain *terrain);

/* One tick, after the pawn's. `used` is what its step returned. */
void predicted_doors_step(PredictedDoors *doors, const Pawn *pawn, Input input, unsigned used,
                          const Tuning *tuning);

/* Gives a door in a view its predicted state. */
void predicted_doors_show(const PredictedDoors *doors, EntityView *entity);
