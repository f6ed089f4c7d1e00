/* The inside of a Terrain, for the files that implement it. */
#pragma once

#include "shared/physics/area_index.h"
#include "shared/physics/obstacle.h"
#include "shared/physics/simd_lanes.h"
#include "shared/physics/tile_grid.h"
#include "shared/physics/wall_bits.h"
#include <string.h>

/* What a tile is, and what may reach into it. Most queries end at this one byte. */
enum {
    CELL_LOW_WALL = 1 << 0,
    CELL_WALL = 1 << 1,
    CELL_CRATE = 1 << 2,
    CELL_BARREL = 1 << 3,
    CELL_BUSH = 1 << 4,
    CELL_TILES = CELL_LOW_WALL | CELL_WALL,
    CELL_OBSTACLES = CELL_CRATE | CELL_BARREL
};

/* Which obstacle may reach into some tiles: its index plus one, or one of these. */
typedef uint16_t Occupant;
enum { OCCUPANT_NONE = 0, OCCUPANT_SEVERAL = UINT16_MAX };

/* A row of cells is read this many at a time, even at the end of the map. */
enum { CELLS_PER_READ = 8 };

struct Terrain {
    TileGrid tiles;
    float limits[4]; /* The width and height, twice, to compare with the sides of a box. */
    uint8_t *cells;
    Occupant *occupants; /* By tile. Near a lone obstacle, they spare a search of the index. */
    WallBits wall_bits;  /* The cells that stop sight, again. */

    Obstacle *obstacles;
    int obstacle_count, obstacle_capacity;
    AreaIndex obstacle_index;
    uint32_t revision;
    /* Shares all but its array of obstacles, in which those that yield lie off the map. */
    Terrain *planning;

    Bush *bushes;
    int bush_count, bush_capacity;
    AreaIndex bush_index;
};

static inline int terrain_cell(const Terrain *terrain, int x, int y)
{
    const TileGrid *tiles = &terrain->tiles;
    return tile_grid_contains(tiles, x, y) ? terrain->cells[y * tiles->width + x] : CELL_WALL;
}

/* Whether two points, as lanes_of_pair gives them, are both on the map. */
static inline bool terrain_holds(const Terrain *terrain, FloatLanes points)
{
    return lanes_bits((points >= 0) & (points < lanes_load(terrain->limits))) == lanes_first(LANES);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "A word's low byte is its first cell");

static inline uint64_t terrain_read_cells(const Terrain *terrain, int first)
{
    uint64_t cells;
    memcpy(&cells, &terrain->cells[first], sizeof cells);
    return cells;
}

/* A 1 in each of the first `count` cells of such a word. Times some flags, it is a mask for them.
 */
static inline uint64_t cells_first(int count)
{
    return 0x0101010101010101U >> 8 * max_int(CELLS_PER_READ - count, 0);
}

static inline Occupant occupants_merge(Occupant a, Occupant b)
{
    return a == b || a == OCCUPANT_NONE || b == OCCUPANT_NONE ? a | b : OCCUPANT_SEVERAL;
}

static inline int obstacle_cell_flag(const Obstacle *obstacle)
{
    return obstacle->kind == OBSTACLE_CRATE ? CELL_CRATE : CELL_BARREL;
}
