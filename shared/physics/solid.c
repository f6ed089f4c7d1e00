#include "shared/physics/solid.h"

#include "shared/physics/terrain_state.h"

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
        const uint64_t in_range = cells_first(range.max_x - left + 1);
        for (int y = range.min_y; y <= range.max_y; y++) {
            const int first = y * terrain->tiles.width + left;
            const uint64_t cells = terrain_read_cells(terrain, first);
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
    TileRange range;
    if (area.min.x >= 0 && area.min.y >= 0 && area.max.x < terrain->limits[0] &&
        area.max.y < terrain->limits[1] && area.min.x <= area.max.x && area.min.y <= area.max.y) {
        range = (TileRange){(int)area.min.x, (int)area.min.y, (int)area.max.x, (int)area.max.y};
    } else {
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
