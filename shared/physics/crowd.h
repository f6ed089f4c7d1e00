/* Pushes overlapping bodies apart. */
#pragma once

#include <stdint.h>

#include "shared/physics/terrain.h"

typedef struct {
    Vec2 centre;
    float radius;
    float weight;   /* Its share of a push, against the other body's. 0 is immovable. */
    uint32_t group; /* Bodies of one group pass through each other, unless the group is 0. */
    float soft_m;   /* Two bodies that both have one part by at most this much each, in a call. */
} CrowdBody;

typedef struct Crowd Crowd;

Crowd *crowd_create(int capacity);
void crowd_destroy(Crowd *crowd);

/* Moves the centres, never into the terrain. Never allocates. */
void crowd_separate(Crowd *crowd, const Terrain *terrain, CrowdBody *bodies, int count);
