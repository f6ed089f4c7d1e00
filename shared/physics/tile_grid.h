/* The fixed ground. Tile (x, y) covers x to x + 1 and y to y + 1, in metres. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/math/scalar.h"
#include "shared/physics/shape.h"

typedef enum { TILE_FLOOR, TILE_LOW_WALL, TILE_WALL } Tile;

typedef struct {
    int width, height;
    uint8_t *tiles; /* Row after row of Tile. */
} TileGrid;

/* All floor. */
TileGrid tile_grid_create(int width, int height);
TileGrid tile_grid_copy(const TileGrid *grid);
void tile_grid_destroy(TileGrid *grid);

static inline bool tile_grid_contains(const TileGrid *grid, int x, int y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* Everything outside is wall. */
static inline Tile tile_grid_at(const TileGrid *grid, int x, int y)
{
    return tile_grid_contains(grid, x, y) ? (Tile)grid->tiles[y * grid->width + x] : TILE_WALL;
}

static inline Tile tile_grid_under(const TileGrid *grid, Vec2 point)
{
    return tile_grid_at(grid, floor_to_int(point.x), floor_to_int(point.y));
}

/* Does nothing outside. */
void tile_grid_set(TileGrid *grid, int x, int y, Tile tile);

static inline Vec2 tile_centre(int x, int y)
{
    return vec2((float)x + 0.5F, (float)y + 0.5F);
}

/* A rectangle of tiles, both ends included. */
typedef struct {
    int min_x, min_y, max_x, max_y;
} TileRange;

/* The tiles under a box, no further than `margin` tiles outside the grid. It may be empty. */
static inline TileRange tile_grid_range(const TileGrid *grid, Box box, int margin)
{
    return (TileRange){
        .min_x = max_int(floor_to_int(box.min.x), -margin),
        .min_y = max_int(floor_to_int(box.min.y), -margin),
        .max_x = min_int(floor_to_int(box.max.x), grid->width - 1 + margin),
        .max_y = min_int(floor_to_int(box.max.y), grid->height - 1 + margin),
    };
}
