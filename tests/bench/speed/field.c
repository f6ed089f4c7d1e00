#include "tests/bench/speed/field.h"

enum { WALL_PERCENT = 8, RUN_MIN = 3, RUN_MAX = 8 };

static int raise_wall(TileGrid *tiles, int x, int y)
{
    const bool was_floor = tile_grid_at(tiles, x, y) == TILE_FLOOR;
    tile_grid_set(tiles, x, y, TILE_WALL);
    return was_floor;
}

Terrain *field_create(Rng *rng, int obstacle_capacity)
{
    TileGrid tiles = tile_grid_create(FIELD_SIDE, FIELD_SIDE);
    int walls = 0;
    for (int i = 0; i < FIELD_SIDE; i++) {
        walls += raise_wall(&tiles, i, 0) + raise_wall(&tiles, i, FIELD_SIDE - 1);
        walls += raise_wall(&tiles, 0, i) + raise_wall(&tiles, FIELD_SIDE - 1, i);
    }
    while (walls < FIELD_SIDE * FIELD_SIDE * WALL_PERCENT / 100) {
        const int x = rng_below(rng, FIELD_SIDE);
        const int y = rng_below(rng, FIELD_SIDE);
        const int across = rng_below(rng, 2);
        for (int i = RUN_MIN + rng_below(rng, RUN_MAX - RUN_MIN + 1); i > 0; i--) {
            walls += raise_wall(&tiles, x + across * i, y + (1 - across) * i);
        }
    }
    Terrain *terrain = terrain_create(&tiles, obstacle_capacity);
    tile_grid_destroy(&tiles);
    return terrain;
}

Vec2 field_free_place(const Terrain *terrain, Rng *rng, float radius_m)
{
    for (;;) {
        const float x = rng_range(rng, 1, FIELD_SIDE - 1);
        const Circle trial = {{x, rng_range(rng, 1, FIELD_SIDE - 1)}, radius_m};
        if (terrain_depth(terrain, trial, 0) == 0) {
            return trial.centre;
        }
    }
}
