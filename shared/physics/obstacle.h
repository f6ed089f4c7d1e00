/* What stands on a Terrain, as plain data: crates, barrels and bushes, and how high things are. */
#pragma once

#include <stdint.h>

#include "shared/physics/shape.h"

#define WALL_HEIGHT_M 3.0F
#define LOW_WALL_HEIGHT_M 1.0F
#define CRATE_HEIGHT_M 2.0F
#define BARREL_HEIGHT_M 1.0F

/* The longest side or diameter of a crate, barrel or bush. */
#define TERRAIN_THING_SIZE_MAX_M 16.0F

typedef struct Terrain Terrain;

typedef enum { OBSTACLE_CRATE, OBSTACLE_BARREL } ObstacleKind;

typedef struct {
    ObstacleKind kind;
    uint32_t tag; /* The caller's name for it. */
    bool is_wall; /* A box that is as high as one, such as a shut door. */
    bool yields;  /* Walkers can open it, so they plan their way through. */
    union {
        TurnedBox box; /* A crate's. */
        Circle circle; /* A barrel's. */
    };
} Obstacle;

typedef struct {
    Vec2 centre;
    float size_m; /* The side of the square that the pixels cover. */
    uint32_t seed;
    PixelMask pixels;
} Bush;
