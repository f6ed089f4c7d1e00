#include "shared/physics/crowd.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"
#include "shared/physics/spatial_grid.h"

/* Each round passes a push one body further along a queue. */
enum { ROUNDS = 4 };

/* Also the furthest apart that two centres can be and still be found touching. */
static const float CELL_SIZE_M = 2;
/* Bodies this nearly touching may be pushed into each other by a later round. */
static const float SLACK_M = 0.1F;
/* Less than the wire can show. */
static const float NEGLIGIBLE_M = 0.001F;
static const float GOLDEN_ANGLE_DEG = 137.50776F;

struct Crowd {
    int capacity;
    Vec2 *centres;
    PointPair *contacts;
    SpatialGrid *grid;
};

Crowd *crowd_create(int capacity)
{
    Crowd *crowd = NEW(Crowd);
    crowd->capacity = capacity;
    crowd->centres = NEW_ARRAY(Vec2, capacity);
    crowd->contacts = NEW_ARRAY(PointPair, capacity * SPATIAL_PAIRS_PER_POINT);
    crowd->grid = spatial_grid_create(capacity, CELL_SIZE_M);
    return crowd;
}

void crowd_destroy(Crowd *crowd)
{
    if (crowd == NULL) {
        return;
    }
    spatial_grid_destroy(crowd->grid);
    free(crowd->contacts);
    free(crowd->centres);
    free(crowd);
}

static void shove(const Terrain *terrain, CrowdBody *body, Vec2 push)
{
    if (body->weight > 0) {
        body->centre = terrain_slide(terrain, (Circle){body->centre, body->radius}, push);
    }
}

/* True if they overlapped. */
static bool part(const Terrain *terrain, CrowdBody *bodies, PointPair contact)
{
    CrowdBody *a = &bodies[contact.first];
    CrowdBody *b = &bodies[contact.second];
    float touching_m = a->radius + b->radius;
    float weight = a->weight + b->weight;
    if (!vec2_within(a->centre, b->centre, touching_m - NEGLIGIBLE_M) || weight == 0 ||
        (a->group != 0 && a->group == b->group)) {
        return false;
    }
    float distance = vec2_distance(a->centre, b->centre);
    /* Bodies on the very same spot part along a line that differs for each pair. */
    Vec2 toward_b =
        distance > 0
            ? vec2_scale(vec2_sub(b->centre, a->centre), 1 / distance)
            : vec2_from_angle(1, (float)(contact.first + contact.second) * GOLDEN_ANGLE_DEG);
    float overlap_m = touching_m - distance;
    if (a->soft_m > 0 && b->soft_m > 0) {
        overlap_m = minf(overlap_m, (a->soft_m + b->soft_m) / ROUNDS);
    }
    float per_weight = overlap_m / weight;
    shove(terrain, a, vec2_scale(toward_b, -per_weight * a->weight));
    shove(terrain, b, vec2_scale(toward_b, per_weight * b->weight));
    return true;
}

void crowd_separate(Crowd *crowd, const Terrain *terrain, CrowdBody *bodies, int count)
{
    REQUIRE(count <= crowd->capacity);
    /* Two running maxima, because one would make each body wait for the last. */
    float largest = 0;
    float largest_before = 0;
    for (int i = 0; i < count; i++) {
        crowd->centres[i] = bodies[i].centre;
        const float with_this = maxf(largest_before, bodies[i].radius);
        largest_before = largest;
        largest = with_this;
    }
    const float largest_radius = maxf(largest, largest_before);
    spatial_grid_build(crowd->grid, crowd->centres, count);
    float reach_m = minf(2 * largest_radius + SLACK_M, CELL_SIZE_M);
    int contact_count = spatial_grid_pairs(crowd->grid, reach_m, crowd->contacts);

    bool moved = true;
    for (int round = 0; round < ROUNDS && moved; round++) {
        moved = false;
        for (int i = 0; i < contact_count; i++) {
            moved |= part(terrain, bodies, crowd->contacts[i]);
        }
    }
}
