/* One form for everything that blocks a body, so that collision is written once. */
#pragma once

#include "shared/physics/obstacle.h"
#include "shared/physics/sweep.h"

/* A box with rounded corners. A tile or crate has no rounding, and a barrel is nothing else. */
typedef struct {
    TurnedBox core;
    float rounding_m;
    float height_m; /* Infinite at the map's edge. */
    bool is_obstacle;
} Solid;

typedef void SolidVisitor(void *context, const Solid *solid);

/* Visits at least every solid that reaches into the area, once each and in no promised order. */
void solids_visit(const Terrain *terrain, Box area, SolidVisitor *visit, void *context);

static inline Solid solid_of_obstacle(const Obstacle *obstacle)
{
    if (obstacle->kind == OBSTACLE_CRATE) {
        return (Solid){obstacle->box, 0, obstacle->is_wall ? WALL_HEIGHT_M : CRATE_HEIGHT_M, true};
    }
    TurnedBox point = {.centre = obstacle->circle.centre, .axis = {1, 0}};
    return (Solid){point, obstacle->circle.radius, BARREL_HEIGHT_M, true};
}

Gap solid_gap(const Solid *solid, Circle circle);
Hit solid_sweep(const Solid *solid, Circle mover, Vec2 to);

/* The same, but a mover that starts in touch with the solid is free to leave it. */
Hit solid_sweep_approaching(const Solid *solid, Circle mover, Vec2 to);
