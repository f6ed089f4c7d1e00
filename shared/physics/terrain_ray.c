/* Rays against the terrain. */
#include "shared/physics/terrain.h"

#include <stdlib.h>

#include "shared/physics/simd_lanes.h"
#include "shared/physics/solid.h"
#include "shared/physics/terrain_state.h"

enum { SHORT_TILES = 4 };

static const int STOPPED_BY[] = {
    [RAY_SIGHT] = CELL_WALL | CELL_CRATE,
    [RAY_BOLT] = CELL_WALL | CELL_OBSTACLES,
    [RAY_WALK] = CELL_TILES | CELL_OBSTACLES,
};

/* A ray's progress along one axis. Doubles hold the products of floats without rounding, so a ray
 * that meets a corner exactly is known to. */
typedef struct {
    int tile;
    int step;
    int steps_left;
    double length;
    double to_next_border;
} Axis;

static inline Axis axis_make(float from, float to)
{
    int tile = floor_to_int(from);
    bool forward = to > from;
    return (Axis){
        .tile = tile,
        .step = forward ? 1 : -1,
        .steps_left = abs(floor_to_int(to) - tile),
        .length = fabs((double)to - from),
        .to_next_border = forward ? tile + 1.0 - from : (double)from - tile,
    };
}

static inline void axis_advance(Axis *axis)
{
    axis->tile += axis->step;
    axis->steps_left--;
    axis->to_next_border += 1;
}

/* Negative if the next border is an x border, positive if a y border, and zero at a corner. */
static inline double next_border(const Axis *x, const Axis *y)
{
    if (x->steps_left == 0 || y->steps_left == 0) {
        return y->steps_left - x->steps_left;
    }
    return x->to_next_border * y->length - y->to_next_border * x->length;
}

/* The hit on the border that was last crossed. */
static TerrainHit border_hit(Axis x, Axis y, bool crossed_x)
{
    Axis axis = crossed_x ? x : y;
    float facing = (float)-axis.step;
    return (TerrainHit){
        .hit = true,
        .fraction = (float)((axis.to_next_border - 1) / axis.length),
        .normal = crossed_x ? vec2(facing, 0) : vec2(0, facing),
    };
}

/* Settles every tie, so that the order in which obstacles were added cannot matter. */
static TerrainHit earlier_hit(TerrainHit a, TerrainHit b)
{
    Hit plain_a = {a.hit, a.fraction, a.normal};
    Hit plain_b = {b.hit, b.fraction, b.normal};
    if (hit_is_before(plain_a, plain_b)) {
        return a;
    }
    return hit_is_before(plain_b, plain_a) || b.tag < a.tag ? b : a;
}

/* The tiles on a ray's way that an obstacle may reach into. */
typedef struct {
    TileRange tiles;
    Occupant occupant;
} Clutter;

static TerrainHit hit_obstacle(const Obstacle *obstacle, Vec2 from, Vec2 to)
{
    Solid solid = solid_of_obstacle(obstacle);
    Hit hit = solid_sweep(&solid, (Circle){from, 0}, to);
    return hit.hit ? (TerrainHit){true, hit.fraction, hit.normal, true, obstacle->tag}
                   : (TerrainHit){.fraction = 1};
}

static TerrainHit hit_obstacles(const Terrain *terrain, Clutter clutter, Vec2 from, Vec2 to,
                                int stopped_by)
{
    if (clutter.occupant != OCCUPANT_SEVERAL) {
        return hit_obstacle(&terrain->obstacles[clutter.occupant - 1], from, to);
    }
    Box area = {{(float)clutter.tiles.min_x, (float)clutter.tiles.min_y},
                {(float)clutter.tiles.max_x + 1, (float)clutter.tiles.max_y + 1}};
    TerrainHit first = {.fraction = 1};
    AreaSearch search = area_index_search(&terrain->obstacle_index, area);
    for (int index; area_search_next(&search, &index);) {
        const Obstacle *obstacle = &terrain->obstacles[index];
        if (obstacle_cell_flag(obstacle) & stopped_by) {
            first = earlier_hit(first, hit_obstacle(obstacle, from, to));
        }
    }
    return first;
}

static inline void note_clutter(Clutter *clutter, const Terrain *terrain, int x, int y)
{
    TileRange range = clutter->tiles;
    clutter->tiles = (TileRange){min_int(range.min_x, x), min_int(range.min_y, y),
                                 max_int(range.max_x, x), max_int(range.max_y, y)};
    clutter->occupant =
        occupants_merge(clutter->occupant, terrain->occupants[y * terrain->tiles.width + x]);
}

/* Walks from tile to tile until one stops the ray. */
static TerrainHit hit_tiles(const Terrain *terrain, Vec2 from, Vec2 to, int stopped_by,
                            Clutter *clutter)
{
    int walls = stopped_by & CELL_TILES;
    int cell = terrain_cell(terrain, floor_to_int(from.x), floor_to_int(from.y));
    if (cell & walls) {
        return (TerrainHit){.hit = true, .normal = vec2_direction(to, from)};
    }
    Axis x = axis_make(from.x, to.x);
    Axis y = axis_make(from.y, to.y);
    for (;;) {
        if (cell & stopped_by) {
            note_clutter(clutter, terrain, x.tile, y.tile);
        }
        if (x.steps_left == 0 && y.steps_left == 0) {
            return (TerrainHit){.fraction = 1};
        }
        double border = next_border(&x, &y);
        bool pinched = border == 0 && terrain_cell(terrain, x.tile + x.step, y.tile) & walls &&
                       terrain_cell(terrain, x.tile, y.tile + y.step) & walls;
        if (border <= 0) {
            axis_advance(&x);
        }
        if (!(border < 0)) {
            axis_advance(&y);
        }
        cell = terrain_cell(terrain, x.tile, y.tile);
        if (pinched || cell & walls) {
            return border_hit(x, y, border <= 0);
        }
    }
}

/* Most short rays have nothing in their bounds, and a word from each row shows it. */
static inline bool is_short_and_open(const Terrain *terrain, Vec2 from, Vec2 to, int stopped_by)
{
    const FloatLanes ends = lanes_of_pair(&from, &to);
    if (!terrain_holds(terrain, ends)) {
        return false;
    }
    const IntLanes tiles = lanes_truncate(ends);
    const int columns = abs(tiles[2] - tiles[0]) + 1;
    const int rows = abs(tiles[3] - tiles[1]) + 1;
    if (max_int(columns, rows) > SHORT_TILES) {
        return false;
    }
    const int first =
        min_int(tiles[1], tiles[3]) * terrain->tiles.width + min_int(tiles[0], tiles[2]);
    uint64_t cells = 0;
#pragma GCC unroll 4
    for (int row = 0; row < SHORT_TILES; row++) {
        cells |= terrain_read_cells(terrain, first + min_int(row, rows - 1) * terrain->tiles.width);
    }
    return (cells & cells_first(columns) * (unsigned)stopped_by) == 0;
}

TerrainHit terrain_ray(const Terrain *terrain, Vec2 from, Vec2 to, RayKind kind)
{
    if (is_short_and_open(terrain, from, to, STOPPED_BY[kind])) {
        return (TerrainHit){.fraction = 1};
    }
    Clutter clutter = {{terrain->tiles.width, terrain->tiles.height, -1, -1}, OCCUPANT_NONE};
    TerrainHit hit = hit_tiles(terrain, from, to, STOPPED_BY[kind], &clutter);
    if (clutter.occupant == OCCUPANT_NONE) {
        return hit;
    }
    return earlier_hit(hit, hit_obstacles(terrain, clutter, from, to, STOPPED_BY[kind]));
}
