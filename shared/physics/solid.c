#include "shared/physics/solid.h"

#include "shared/physics/lanes.h"
#include "shared/physics/terrain_state.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "A word's low byte is its first cell");

#define IN_EACH_BYTE 0x0101010101010101U

typedef struct {
    SolidVisitor *visit;
    void *context;
} Visitor;

static inline void visit_tile(Visitor visitor, int x, int y, float height_m)
{
    Solid solid = {.core = {tile_centre(x, y), {0.5F, 0.5F}, {1, 0}}, .height_m = height_m};
    visitor.visit(visitor.context, &solid);
}

static void visit_map_edge(const TileGrid *tiles, Box area, Visitor visitor)
{
    TileRange range = tile_grid_range(tiles, area, 1);
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            if (!tile_grid_contains(tiles, x, y)) {
                visit_tile(visitor, x, y, INFINITY);
            }
        }
    }
}

/* Visits the walls in the range, and returns who else is there. Open floor is passed a word at a
 * time. */
static Occupant visit_walls(const Terrain *terrain, TileRange range, Visitor visitor)
{
    Occupant occupant = OCCUPANT_NONE;
    for (int left = range.min_x; left <= range.max_x; left += CELLS_PER_READ) {
        const int spare = max_int(left + CELLS_PER_READ - 1 - range.max_x, 0);
        const uint64_t in_range = IN_EACH_BYTE >> 8 * spare;
        for (int y = range.min_y; y <= range.max_y; y++) {
            const int first = y * terrain->tiles.width + left;
            uint64_t cells;
            memcpy(&cells, &terrain->cells[first], sizeof cells);
            for (uint64_t walls = cells & in_range * CELL_TILES; walls != 0; walls &= walls - 1) {
                const int bit = __builtin_ctzll(walls);
                const bool low = 1 << bit % 8 == CELL_LOW_WALL;
                visit_tile(visitor, left + bit / 8, y, low ? LOW_WALL_HEIGHT_M : WALL_HEIGHT_M);
            }
            for (uint64_t held = cells & in_range * CELL_OBSTACLES; held != 0; held &= held - 1) {
                occupant = occupants_merge(occupant,
                                           terrain->occupants[first + __builtin_ctzll(held) / 8]);
            }
        }
    }
    return occupant;
}

static inline void visit_obstacle(const Terrain *terrain, int index, Visitor visitor)
{
    Solid solid = solid_of_obstacle(&terrain->obstacles[index]);
    visitor.visit(visitor.context, &solid);
}

void solids_visit(const Terrain *terrain, Box area, SolidVisitor *visit, void *context)
{
    const Visitor visitor = {visit, context};
    const TileGrid *tiles = &terrain->tiles;
    const IntLanes ends = lanes_floor((FloatLanes){area.min.x, area.min.y, area.max.x, area.max.y});
    TileRange range = {ends[0], ends[1], ends[2], ends[3]};
    if (range.min_x < 0 || range.min_y < 0 || range.max_x >= tiles->width ||
        range.max_y >= tiles->height) {
        visit_map_edge(tiles, area, visitor);
        range = tile_grid_range(tiles, area, 0);
    }
    const Occupant occupant = visit_walls(terrain, range, visitor);
    if (occupant == OCCUPANT_SEVERAL) {
        AreaSearch search = area_index_search(&terrain->obstacle_index, area);
        for (int index; area_search_next(&search, &index);) {
            visit_obstacle(terrain, index, visitor);
        }
    } else if (occupant != OCCUPANT_NONE &&
               box_overlaps(terrain->obstacle_index.entries[occupant - 1].bounds, area)) {
        visit_obstacle(terrain, occupant - 1, visitor);
    }
}

Gap solid_gap(const Solid *solid, Circle circle)
{
    Gap gap = turned_box_gap(solid->core, circle.centre);
    gap.distance -= solid->rounding_m + circle.radius;
    return gap;
}

Hit solid_sweep(const Solid *solid, Circle mover, Vec2 to)
{
    mover.radius += solid->rounding_m;
    return sweep_turned_box(mover, to, solid->core);
}

Hit solid_sweep_approaching(const Solid *solid, Circle mover, Vec2 to)
{
    Hit hit = solid_sweep(solid, mover, to);
    return vec2_dot(hit.normal, vec2_sub(to, mover.centre)) < 0 ? hit : HIT_NONE;
}
