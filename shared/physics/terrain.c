#include "shared/physics/terrain.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/physics/terrain_state.h"

/* Indexed bounds are grown by this much, so that rounding never hides a touch. */
static const float BOUNDS_MARGIN_M = 0.01F;

static void put_cell(Terrain *terrain, int x, int y, int cell)
{
    terrain->cells[y * terrain->tiles.width + x] = (uint8_t)cell;
    wall_bits_set(&terrain->wall_bits, x, y, cell & CELL_WALL, cell & (CELL_WALL | CELL_CRATE));
}

static void refresh_planning(Terrain *terrain, int changed)
{
    Terrain *planning = terrain->planning;
    Obstacle *obstacles = planning->obstacles;
    *planning = *terrain;
    planning->obstacles = obstacles;
    if (changed < terrain->obstacle_count) {
        obstacles[changed] = terrain->obstacles[changed];
        if (obstacles[changed].yields) {
            obstacles[changed].box.centre = vec2(-1e4F, -1e4F);
        }
    }
}

const Terrain *terrain_for_planning(const Terrain *terrain)
{
    return terrain->planning;
}

Terrain *terrain_create(const TileGrid *tiles, int obstacle_capacity)
{
    Terrain *terrain = NEW(Terrain);
    terrain->tiles = tile_grid_copy(tiles);
    for (int i = 0; i < COUNT_OF(terrain->limits); i++) {
        terrain->limits[i] = (float)(i % 2 == 0 ? tiles->width : tiles->height);
    }
    terrain->cells = NEW_ARRAY(uint8_t, tiles->width * tiles->height + CELLS_PER_READ);
    terrain->occupants = NEW_ARRAY(Occupant, tiles->width * tiles->height);
    terrain->wall_bits = wall_bits_create(tiles->width, tiles->height);
    for (int i = 0; i < tiles->width * tiles->height; i++) {
        if (tiles->tiles[i] != TILE_FLOOR) {
            put_cell(terrain, i % tiles->width, i / tiles->width,
                     tiles->tiles[i] == TILE_LOW_WALL ? CELL_LOW_WALL : CELL_WALL);
        }
    }
    terrain->obstacles = NEW_ARRAY(Obstacle, max_int(obstacle_capacity, 1));
    terrain->obstacle_capacity = obstacle_capacity;
    terrain->obstacle_index = area_index_create(tiles->width, tiles->height);
    area_index_reserve(&terrain->obstacle_index, max_int(obstacle_capacity, 1));
    terrain->bush_index = area_index_create(tiles->width, tiles->height);
    terrain->planning = NEW(Terrain);
    terrain->planning->obstacles = NEW_ARRAY(Obstacle, max_int(obstacle_capacity, 1));
    refresh_planning(terrain, 0);
    return terrain;
}

void terrain_destroy(Terrain *terrain)
{
    if (terrain == NULL) {
        return;
    }
    area_index_destroy(&terrain->bush_index);
    area_index_destroy(&terrain->obstacle_index);
    tile_grid_destroy(&terrain->tiles);
    wall_bits_destroy(&terrain->wall_bits);
    free(terrain->planning->obstacles);
    free(terrain->planning);
    free(terrain->bushes);
    free(terrain->obstacles);
    free(terrain->occupants);
    free(terrain->cells);
    free(terrain);
}

static void mark_cells(Terrain *terrain, Box area, int flags, Occupant occupant)
{
    TileRange range = tile_grid_range(&terrain->tiles, area, 0);
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            Occupant *own = &terrain->occupants[y * terrain->tiles.width + x];
            *own = occupants_merge(*own, occupant);
            put_cell(terrain, x, y, terrain_cell(terrain, x, y) | flags);
        }
    }
}

static void unmark_obstacles(Terrain *terrain, Box area)
{
    TileRange range = tile_grid_range(&terrain->tiles, area, 0);
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            terrain->occupants[y * terrain->tiles.width + x] = OCCUPANT_NONE;
            put_cell(terrain, x, y, terrain_cell(terrain, x, y) & ~CELL_OBSTACLES);
        }
    }
}

static bool size_is_allowed(float size_m)
{
    return size_m > 0 && size_m <= TERRAIN_THING_SIZE_MAX_M;
}

static Box obstacle_bounds(const Obstacle *obstacle)
{
    return box_grow(shape_bounds(obstacle_shape(obstacle)), BOUNDS_MARGIN_M);
}

static void mark_obstacle(Terrain *terrain, int index)
{
    const Obstacle *obstacle = &terrain->obstacles[index];
    mark_cells(terrain, obstacle_bounds(obstacle), obstacle_cell_flag(obstacle),
               (Occupant)min_int(index + 1, OCCUPANT_SEVERAL));
}

static bool add_obstacle(Terrain *terrain, Obstacle obstacle)
{
    if (terrain->obstacle_count >= terrain->obstacle_capacity) {
        return false;
    }
    terrain->revision++;
    int index = terrain->obstacle_count++;
    terrain->obstacles[index] = obstacle;
    area_index_add(&terrain->obstacle_index, index, obstacle_bounds(&obstacle));
    mark_obstacle(terrain, index);
    refresh_planning(terrain, index);
    return true;
}

bool terrain_add_crate(Terrain *terrain, TurnedBox box, uint32_t tag)
{
    return size_is_allowed(2 * box.half_size.x) && size_is_allowed(2 * box.half_size.y) &&
           add_obstacle(terrain, (Obstacle){.kind = OBSTACLE_CRATE, .tag = tag, .box = box});
}

bool terrain_add_wall(Terrain *terrain, TurnedBox box, uint32_t tag, bool yields)
{
    return size_is_allowed(2 * box.half_size.x) && size_is_allowed(2 * box.half_size.y) &&
           add_obstacle(terrain, (Obstacle){OBSTACLE_CRATE, tag, true, yields, .box = box});
}

bool terrain_add_barrel(Terrain *terrain, Circle circle, uint32_t tag)
{
    return size_is_allowed(2 * circle.radius) &&
           add_obstacle(terrain, (Obstacle){.kind = OBSTACLE_BARREL, .tag = tag, .circle = circle});
}

static void refresh_obstacle_cells(Terrain *terrain, Box area)
{
    unmark_obstacles(terrain, area);
    AreaSearch search = area_index_search(&terrain->obstacle_index, box_grow(area, 1));
    for (int index; area_search_next(&search, &index);) {
        mark_obstacle(terrain, index);
    }
}

static void remove_obstacle_at(Terrain *terrain, int index)
{
    Box vacated = obstacle_bounds(&terrain->obstacles[index]);
    terrain->revision++;
    int last = --terrain->obstacle_count;
    area_index_remove(&terrain->obstacle_index, index);
    if (index != last) {
        terrain->obstacles[index] = terrain->obstacles[last];
        area_index_remove(&terrain->obstacle_index, last);
        Box renumbered = obstacle_bounds(&terrain->obstacles[index]);
        area_index_add(&terrain->obstacle_index, index, renumbered);
        refresh_obstacle_cells(terrain, renumbered);
    }
    refresh_obstacle_cells(terrain, vacated);
    refresh_planning(terrain, index);
}

/* From the end, where the loose ones lie after the map's own. */
static const Obstacle *find_obstacle(const Terrain *terrain, uint32_t tag)
{
    for (int index = terrain->obstacle_count - 1; index >= 0; index--) {
        if (terrain->obstacles[index].tag == tag) {
            return &terrain->obstacles[index];
        }
    }
    return NULL;
}

bool terrain_remove_obstacle(Terrain *terrain, uint32_t tag)
{
    const Obstacle *obstacle = find_obstacle(terrain, tag);
    if (obstacle != NULL) {
        remove_obstacle_at(terrain, (int)(obstacle - terrain->obstacles));
    }
    return obstacle != NULL;
}

uint32_t terrain_revision(const Terrain *terrain)
{
    return terrain->revision;
}

Footing terrain_footing(const Terrain *terrain, int x, int y)
{
    const int cell = terrain_cell(terrain, x, y);
    return cell & CELL_TILES       ? FOOTING_NONE
           : cell & CELL_OBSTACLES ? FOOTING_CLUTTERED
                                   : FOOTING_CLEAR;
}

/* A bit for each of the first three cells in three rows that has none of the flags. */
static inline unsigned cells_without(const uint32_t *rows, uint8_t flags)
{
    typedef uint8_t Bytes __attribute__((vector_size(sizeof(IntLanes))));
    const Bytes cells = (Bytes)(IntLanes){(int)rows[0], (int)rows[1], (int)rows[2], 0};
    const unsigned bits = lanes_byte_bits((IntLanes)((cells & flags) == 0));
    return (bits & 07) | (bits >> 1 & 070) | (bits >> 2 & 0700);
}

Neighbourhood terrain_neighbourhood(const Terrain *terrain, int x, int y)
{
    const int width = terrain->tiles.width;
    uint32_t rows[3] = {0};
    if (x > 0 && y > 0 && x < width - 1 && y < terrain->tiles.height - 1) {
        for (int row = 0; row < 3; row++) {
            rows[row] = (uint32_t)terrain_read_cells(terrain, (y + row - 1) * width + x - 1);
        }
    } else {
        for (int i = 0; i < 9; i++) {
            rows[i / 3] |= (uint32_t)terrain_cell(terrain, x + i % 3 - 1, y + i / 3 - 1)
                           << i % 3 * 8;
        }
    }
    return (Neighbourhood){cells_without(rows, CELL_TILES),
                           cells_without(rows, CELL_TILES | CELL_OBSTACLES)};
}

bool terrain_add_bush(Terrain *terrain, Vec2 centre, float size_m, uint32_t seed)
{
    if (!size_is_allowed(size_m)) {
        return false;
    }
    int index = terrain->bush_count++;
    terrain->bushes =
        memory_reserve(terrain->bushes, &terrain->bush_capacity, index + 1, sizeof(Bush));
    terrain->bushes[index] = (Bush){centre, size_m, seed, pixel_mask_blob(seed)};

    Box bounds = box_around(centre, size_m / 2 + BOUNDS_MARGIN_M);
    area_index_reserve(&terrain->bush_index, index + 1);
    area_index_add(&terrain->bush_index, index, bounds);
    mark_cells(terrain, bounds, CELL_BUSH, OCCUPANT_NONE);
    refresh_planning(terrain, terrain->obstacle_count);
    return true;
}

const TileGrid *terrain_tiles(const Terrain *terrain)
{
    return &terrain->tiles;
}

const WallBits *terrain_wall_bits(const Terrain *terrain)
{
    return &terrain->wall_bits;
}

int terrain_obstacle_count(const Terrain *terrain)
{
    return terrain->obstacle_count;
}

const Obstacle *terrain_obstacle(const Terrain *terrain, int index)
{
    REQUIRE(index >= 0 && index < terrain->obstacle_count);
    return &terrain->obstacles[index];
}

int terrain_bush_count(const Terrain *terrain)
{
    return terrain->bush_count;
}

const Bush *terrain_bush(const Terrain *terrain, int index)
{
    REQUIRE(index >= 0 && index < terrain->bush_count);
    return &terrain->bushes[index];
}

Shape obstacle_shape(const Obstacle *obstacle)
{
    return obstacle->kind == OBSTACLE_CRATE ? shape_turned_box(obstacle->box)
                                            : shape_circle(obstacle->circle);
}

Shape bush_shape(const Bush *bush)
{
    return shape_mask((PlacedMask){&bush->pixels, bush->centre, bush->size_m});
}

bool terrain_point_in_bush(const Terrain *terrain, Vec2 point)
{
    if (!terrain_holds(terrain, lanes_of_pair(&point, &point)) ||
        !(terrain->cells[(int)point.y * terrain->tiles.width + (int)point.x] & CELL_BUSH)) {
        return false;
    }
    AreaSearch search = area_index_search(&terrain->bush_index, box_around(point, 0));
    for (int index; area_search_next(&search, &index);) {
        if (placed_mask_contains(bush_shape(&terrain->bushes[index]).mask, point)) {
            return true;
        }
    }
    return false;
}
