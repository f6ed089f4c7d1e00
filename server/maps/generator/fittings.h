/* The last touches to a generated map: its look, doors, a locked vault, lamps and cameras. */
#pragma once

#include "server/maps/generator/floor_plan.h"
#include "shared/game/tuning.h"

/* A floor that is walled on three sides, and the tiles of it at the open end. */
typedef struct {
    TileRect floor, mouth;
} Nook;

/* Cameras are creatures, so a map with a counted crowd must have none. */
void fittings_place(FloorPlan *plan, const Nook *nooks, int nook_count, const Tuning *tuning,
                    bool with_cameras);
