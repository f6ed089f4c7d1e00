/* Everything that stands on the ground: tiles, crates, barrels and bushes. A query costs what is
 * near it, and its answer does not depend on the order in which things were added, so a client's
 * copy predicts exactly what the server's does. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/physics/obstacle.h"
#include "shared/physics/sweep.h"
#include "shared/physics/tile_grid.h"
#include "shared/physics/wall_bits.h"

typedef enum {
    RAY_SIGHT, /* Stopped by walls and crates. */
    RAY_BOLT,  /* And by barrels. */
    RAY_WALK   /* And by low walls. */
} RayKind;

typedef struct {
    bool hit;
    float fraction; /* Of the way: 0 if it starts inside something, 1 if nothing was hit. */
    Vec2 normal;
    bool is_obstacle; /* Otherwise a tile, or the map's edge. */
    uint32_t tag;     /* The obstacle's. */
} TerrainHit;

/* Building. The tiles are copied. */

Terrain *terrain_create(const TileGrid *tiles, int obstacle_capacity);
void terrain_destroy(Terrain *terrain);

/* These never allocate. False if the terrain is full or the thing is too large. */
bool terrain_add_crate(Terrain *terrain, TurnedBox box, uint32_t tag);
bool terrain_add_barrel(Terrain *terrain, Circle circle, uint32_t tag);
bool terrain_add_wall(Terrain *terrain, TurnedBox box, uint32_t tag, bool yields);

/* False if no obstacle has that tag. It may reorder the others. */
bool terrain_remove_obstacle(Terrain *terrain, uint32_t tag);

/* May allocate. False if it is too large. */
bool terrain_add_bush(Terrain *terrain, Vec2 centre, float size_m, uint32_t seed);

/* Contents. A pointer holds until the next change. */

const TileGrid *terrain_tiles(const Terrain *terrain);
const WallBits *terrain_wall_bits(const Terrain *terrain);
int terrain_obstacle_count(const Terrain *terrain);
const Obstacle *terrain_obstacle(const Terrain *terrain, int index);
int terrain_bush_count(const Terrain *terrain);
const Bush *terrain_bush(const Terrain *terrain, int index);

/* The same ground with every obstacle that yields out of the way, for finding paths.  It follows
 * each change. */
const Terrain *terrain_for_planning(const Terrain *terrain);

/* Changes whenever an obstacle comes or goes. */
uint32_t terrain_revision(const Terrain *terrain);

/* From best to worst. A crate or a barrel may reach into a cluttered tile. */
typedef enum { FOOTING_CLEAR, FOOTING_CLUTTERED, FOOTING_NONE } Footing;

Footing terrain_footing(const Terrain *terrain, int x, int y);

/* The three by three tiles round one, with a bit for each in reading order. */
typedef struct {
    unsigned floor; /* Clear or cluttered. */
    unsigned clear;
} Neighbourhood;

Neighbourhood terrain_neighbourhood(const Terrain *terrain, int x, int y);

Shape obstacle_shape(const Obstacle *obstacle);
Shape bush_shape(const Bush *bush);

/* Bushes. */

bool terrain_point_in_bush(const Terrain *terrain, Vec2 point);

/* Rays. The one routine behind sight, bolts and drawn cones. Nothing passes between two tiles
 * that touch at a corner. */

TerrainHit terrain_ray(const Terrain *terrain, Vec2 from, Vec2 to, RayKind kind);

/* Bodies. */

/* The body's new centre after it tries to move by `delta`. It slides along walls and round
 * corners, never passes through anything, and ends clear even if it started inside something. */
Vec2 terrain_slide(const Terrain *terrain, Circle body, Vec2 delta);

/* How far the circle reaches into anything whose top is above `height_m`; 0 if it is clear.
 * The map's edge has no top. */
float terrain_depth(const Terrain *terrain, Circle circle, float height_m);

/* Moves the centre just clear of whatever it overlaps. False, and unmoved, if there is no room. */
bool terrain_push_out(const Terrain *terrain, Circle *body);

/* A place at or near the body's centre where it fits. False if there is none on the map. */
bool terrain_nearest_free(const Terrain *terrain, Circle body, Vec2 *place);

/* Whether the body can go straight to `to`. Brushing a wall is allowed. */
bool terrain_can_walk(const Terrain *terrain, Circle body, Vec2 to);
