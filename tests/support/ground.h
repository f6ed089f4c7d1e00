/* Terrain for tests: drawn in text, or scattered from a seed. */
#pragma once

#include <string.h>

#include "shared/math/rng.h"
#include "shared/physics/terrain.h"

enum { GROUND_OBSTACLES_MAX = 64 };

/* One string a row: '#' is a wall, '=' a low wall, and anything else floor. */
#define GROUND(...) ground_draw((const char *const[]){__VA_ARGS__, NULL})

static inline Terrain *ground_from_tiles(TileGrid tiles)
{
    Terrain *terrain = terrain_create(&tiles, GROUND_OBSTACLES_MAX);
    tile_grid_destroy(&tiles);
    return terrain;
}

static inline Terrain *ground_draw(const char *const *rows)
{
    int height = 0;
    while (rows[height] != NULL) {
        height++;
    }
    TileGrid tiles = tile_grid_create((int)strlen(rows[0]), height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; rows[y][x] != '\0'; x++) {
            Tile other = rows[y][x] == '=' ? TILE_LOW_WALL : TILE_FLOOR;
            tile_grid_set(&tiles, x, y, rows[y][x] == '#' ? TILE_WALL : other);
        }
    }
    return ground_from_tiles(tiles);
}

static inline Terrain *ground_open(int side)
{
    return ground_from_tiles(tile_grid_create(side, side));
}

/* Open, but for a wall one tile thick down the whole of column `x`. */
static inline Terrain *ground_with_wall(int side, int x)
{
    TileGrid tiles = tile_grid_create(side, side);
    for (int y = 0; y < side; y++) {
        tile_grid_set(&tiles, x, y, TILE_WALL);
    }
    return ground_from_tiles(tiles);
}

static inline Vec2 random_point(Rng *rng, float low, float high)
{
    float x = rng_range(rng, low, high);
    return vec2(x, rng_range(rng, low, high));
}

static inline TurnedBox random_box(Rng *rng, float low, float high)
{
    Vec2 centre = random_point(rng, low, high);
    Vec2 size = random_point(rng, 0.5F, 3);
    return turned_box_make(centre, size, rng_range(rng, -180, 180));
}

/* About one tile in ten is a wall or low wall. Obstacles are tagged from 1. */
static inline Terrain *ground_random(Rng *rng, int side, int obstacle_count)
{
    TileGrid tiles = tile_grid_create(side, side);
    for (int i = 0; i < side * side / 10; i++) {
        tiles.tiles[rng_below(rng, side * side)] = i % 4 == 0 ? TILE_LOW_WALL : TILE_WALL;
    }
    Terrain *terrain = ground_from_tiles(tiles);
    for (int tag = 1; tag <= obstacle_count; tag++) {
        TurnedBox box = random_box(rng, 0, (float)side);
        if (tag % 3 == 0) {
            terrain_add_barrel(terrain, (Circle){box.centre, 0.45F}, tag);
        } else {
            terrain_add_crate(terrain, box, tag);
        }
    }
    return terrain;
}

static inline Vec2 ground_free_place(const Terrain *terrain, Rng *rng, float radius)
{
    for (;;) {
        Vec2 place = random_point(rng, 0, (float)terrain_tiles(terrain)->width);
        if (terrain_depth(terrain, (Circle){place, radius}, 0) == 0) {
            return place;
        }
    }
}
