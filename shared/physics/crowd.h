/* Pushes overlapping bodies apart. */
#pragma once

#include <stdint.h>

#include "shared/math/vec2.h"

typedef struct {
    Vec2 centre;
    float radius;
    float weight;   /* Its share of a push, against the other body's. 0 is immovable. */
    uint32_t group; /* Bodies of one group pass through each other, unless the group is 0. */
} CrowdBody;

typedef struct Crowd Crowd;

Crowd *crowd_create(int capacity);
void crowd_destroy(Crowd *crowd);

/* Writes how far each body should move, never more than its radius. It knows no walls: pass each
 * push that is not zero to terrain_slide. Never allocates. */
void crowd_separate(Crowd *crowd, const CrowdBody *bodies, int count, Vec2 *pushes);
