#include "shared/physics/tile_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

TileGrid tile_grid_create(int width, int height)
{
    REQUIRE(width > 0 && height > 0);
    return (TileGrid){width, height, NEW_ARRAY(uint8_t, width * height)};
}

TileGrid tile_grid_copy(const TileGrid *grid)
{
    TileGrid copy = tile_grid_create(grid->width, grid->height);
    memcpy(copy.tiles, grid->tiles, (size_t)grid->width * grid->height);
    return copy;
}

void tile_grid_destroy(TileGrid *grid)
{
    free(grid->tiles);
    *grid = (TileGrid){0};
}

void tile_grid_set(TileGrid *grid, int x, int y, Tile tile)
{
    if (tile_grid_contains(grid, x, y)) {
        grid->tiles[y * grid->width + x] = (uint8_t)tile;
    }
}
