/* The floor plan of a generated map: a lattice of rooms, the doors between them, and what each
 * tile is kept for. Every room has two doors or more, and a clear lane from each to its middle. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/game/map/map.h"
#include "shared/math/rng.h"

typedef struct {
    int x, y, width, height;
} TileRect;

typedef enum { SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_NORTH, SIDE_COUNT } Side;

typedef struct Room {
    TileRect floor;
    struct Room *through[SIDE_COUNT]; /* Where each side's door leads, or NULL. */
    Vec2 doors[SIDE_COUNT];           /* Their centres. */
    int rank;                         /* By doors from the den, where the crew starts: 0 for it. */
    int posts;                        /* How many creatures, or groups of them, keep watch here. */
} Room;

/* What a tile is kept for, as bits. */
enum {
    PLOT_SOLID = 1, /* A wall, crate or barrel. */
    PLOT_LANE = 2,  /* Patrols walk here. */
    PLOT_TAKEN = 4, /* A spawn, treasure or creature stands here, or it is the way to one. */
    PLOT_LEAFY = 8, /* A bush. */
};

typedef struct {
    Map *map;
    Rng rng;
    int across; /* Rooms in a row, and rows. */
    int room_count;
    Room *rooms;
    int *ranking; /* Indices into `rooms`, by rank. */
    uint8_t *plots;
} Plan;

/* Builds the inner walls into a square map that has only its border. */
Plan plan_create(Map *map, uint64_t seed);
void plan_destroy(Plan *plan);

Room *plan_room_by_distance(const Plan *plan, int rank);

/* NULL in a wall or doorway. */
Room *plan_room_at(const Plan *plan, Vec2 point);

/* How many of the nearest rooms a heist is played in, so that a round fits its clock on any map. */
int plan_heist_rooms(const Plan *plan);

/* No tile has any of those bits. Outside the map nothing is clear. */
bool plan_is_clear(const Plan *plan, TileRect rect, unsigned plots);
void plan_mark(Plan *plan, TileRect rect, unsigned plots);

/* Sets the tiles, and whether they are PLOT_SOLID. */
void plan_build(Plan *plan, TileRect rect, Tile tile);

/* A rectangle of that size, inside `within` if it fits there. */
TileRect plan_random_spot(Plan *plan, TileRect within, int width, int height);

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
