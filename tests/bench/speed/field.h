/* The ground that the vision and body benchmarks share. */
#pragma once

#include "shared/math/rng.h"
#include "shared/physics/terrain.h"

enum { FIELD_SIDE = 256 };

/* A border, and 8% of the tiles as walls in straight runs of 3 to 8. */
Terrain *field_create(Rng *rng, int obstacle_capacity);

/* Somewhere that a circle of that radius is clear of the ground. */
Vec2 field_free_place(const Terrain *terrain, Rng *rng, float radius_m);
