#include "shared/physics/crowd.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"
#include "shared/physics/spatial_grid.h"

enum {
    /* More than can stand round one body. It bounds the cost of a heap of them on one spot. */
    NEIGHBOURS_MAX = 48
};

static const float CELL_SIZE_M = 2;
static const float GOLDEN_ANGLE_DEG = 137.50776f;

struct Crowd {
    int capacity;
    Vec2 *centres;
    SpatialGrid *grid;
};

Crowd *crowd_create(int capacity)
{
    Crowd *crowd = NEW(Crowd);
    crowd->capacity = capacity;
    crowd->centres = NEW_ARRAY(Vec2, capacity + 1);
    crowd->grid = spatial_grid_create(capacity, CELL_SIZE_M);
    return crowd;
}

void crowd_destroy(Crowd *crowd)
{
    if (crowd == NULL) {
        return;
    }
    spatial_grid_destroy(crowd->grid);
    free(crowd->centres);
    free(crowd);
}

static Vec2 push_from(const CrowdBody *bodies, int self_index, int other_index)
{
    const CrowdBody *self = &bodies[self_index];
    const CrowdBody *other = &bodies[other_index];
    if (self_index == other_index || (self->group != 0 && self->group == other->group)) {
        return vec2(0, 0);
    }
    float distance = vec2_distance(other->centre, self->centre);
    float overlap = self->radius + other->radius - distance;
    if (overlap <= 0) {
        return vec2(0, 0);
    }
    /* Bodies on the very same spot part in opposite directions, different for each pair. */
    Vec2 away = distance > 0
                    ? vec2_direction(other->centre, self->centre)
                    : vec2_from_angle(self_index < other_index ? -1 : 1,
                                      (float)(self_index + other_index) * GOLDEN_ANGLE_DEG);
    return vec2_scale(away, overlap * self->weight / (self->weight + other->weight));
}

void crowd_separate(Crowd *crowd, const CrowdBody *bodies, int count, Vec2 *pushes)
{
    REQUIRE(count <= crowd->capacity);
    float largest_radius = 0;
    for (int i = 0; i < count; i++) {
        crowd->centres[i] = bodies[i].centre;
        largest_radius = maxf(largest_radius, bodies[i].radius);
    }
    spatial_grid_build(crowd->grid, crowd->centres, count);

    for (int i = 0; i < count; i++) {
        Vec2 push = vec2(0, 0);
        if (bodies[i].weight > 0) {
            int near[NEIGHBOURS_MAX];
            int near_count =
                spatial_grid_query(crowd->grid, bodies[i].centre, bodies[i].radius + largest_radius,
                                   near, NEIGHBOURS_MAX);
            for (int n = 0; n < near_count; n++) {
                push = vec2_add(push, push_from(bodies, i, near[n]));
            }
        }
        pushes[i] = vec2_limit(push, bodies[i].radius);
    }
}
