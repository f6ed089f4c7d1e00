/* The floor plan of a generated map: a lattice of rooms, their doorways, and each tile's use.
 * Every room has two doorways or more, and a clear lane from each to its middle. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/game/map/map.h"
#include "shared/math/rng.h"

typedef struct {
    int x, y, width, height;
} TileRect;

typedef enum { SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_NORTH, SIDE_COUNT } Side;

typedef struct PlanRoom {
    TileRect floor;
    struct PlanRoom *through[SIDE_COUNT]; /* Where each side's doorway leads, or NULL. */
    Vec2 doorways[SIDE_COUNT];            /* Their centres. */
    int rank;                             /* By doorways from the start room: 0 for it. */
    int posts; /* How many creatures, or groups of them, stand guard here. */
} PlanRoom;

/* What a tile is kept for, as bits. */
enum {
    USE_SOLID = 1, /* A wall, crate or barrel. */
    USE_LANE = 2,  /* Patrols walk here. */
    USE_TAKEN = 4, /* A spawn, treasure or creature stands here, or it is the way to one. */
    USE_BUSH = 8,  /* A bush. */
};

typedef struct {
    Map *map;
    Rng rng;
    int across; /* Rooms in a row, and rows. */
    int room_count;
    PlanRoom *rooms;
    int *ranking; /* Indices into `rooms`, by rank. */
    uint8_t *uses;
} FloorPlan;

/* Builds the inner walls into a square map that has only its border. */
FloorPlan plan_create(Map *map, uint64_t seed);
void plan_destroy(FloorPlan *plan);

PlanRoom *plan_room_by_distance(const FloorPlan *plan, int rank);

/* NULL in a wall or doorway. */
PlanRoom *plan_room_at(const FloorPlan *plan, Vec2 point);

/* How many of the nearest rooms hold treasure, so that a round fits its clock on any map. */
int plan_inner_rooms(const FloorPlan *plan);

/* No tile has any of those bits. Outside the map nothing is clear. */
bool plan_is_clear(const FloorPlan *plan, TileRect rect, unsigned uses);
void plan_mark(FloorPlan *plan, TileRect rect, unsigned uses);

/* Sets the tiles, and whether they are USE_SOLID. */
void plan_build(FloorPlan *plan, TileRect rect, Tile tile);

/* A rectangle of that size, inside `within` if it fits there. */
TileRect plan_random_spot(FloorPlan *plan, TileRect within, int width, int height);

/* One of the kinds with that placement, by their weights. The table must have one. With only one
 * to choose from, it draws no random number. */
EntityKind plan_random_kind(FloorPlan *plan, KindPlacement placement);

static inline TileRect tile_rect_grown(TileRect rect, int tiles)
{
    return (TileRect){rect.x - tiles, rect.y - tiles, rect.width + 2 * tiles,
                      rect.height + 2 * tiles};
}

static inline Vec2 tile_rect_centre(TileRect rect)
{
    return vec2((float)rect.x + (float)rect.width / 2, (float)rect.y + (float)rect.height / 2);
}

static inline TileRect tile_rect_under(Vec2 point)
{
    return (TileRect){floor_to_int(point.x), floor_to_int(point.y), 1, 1};
}
