#include "shared/physics/solid.h"

#include "shared/physics/terrain_state.h"

Solid solid_of_obstacle(const Obstacle *obstacle)
{
    if (obstacle->kind == OBSTACLE_CRATE) {
        return (Solid){obstacle->box, 0, CRATE_HEIGHT_M, true};
    }
    TurnedBox point = {.centre = obstacle->circle.centre, .axis = {1, 0}};
    return (Solid){point, obstacle->circle.radius, BARREL_HEIGHT_M, true};
}

static Solid solid_of_tile(const TileGrid *tiles, int x, int y)
{
    Solid solid = {.core = {tile_centre(x, y), {0.5F, 0.5F}, {1, 0}}, .height_m = INFINITY};
    if (tile_grid_contains(tiles, x, y)) {
        bool low = tile_grid_at(tiles, x, y) == TILE_LOW_WALL;
        solid.height_m = low ? LOW_WALL_HEIGHT_M : WALL_HEIGHT_M;
    }
    return solid;
}

void solids_visit(const Terrain *terrain, Box area, SolidVisitor *visit, void *context)
{
    TileRange range = tile_grid_range(&terrain->tiles, area, 1);
    int all_cells = 0;
    for (int y = range.min_y; y <= range.max_y; y++) {
        for (int x = range.min_x; x <= range.max_x; x++) {
            int cell = terrain_cell(terrain, x, y);
            all_cells |= cell;
            if (cell & CELL_TILES) {
                Solid solid = solid_of_tile(&terrain->tiles, x, y);
                visit(context, &solid);
            }
        }
    }
    if (!(all_cells & CELL_OBSTACLES)) {
        return;
    }
    AreaSearch search = area_index_search(&terrain->obstacle_index, area);
    for (int index; area_search_next(&search, &index);) {
        Solid solid = solid_of_obstacle(&terrain->obstacles[index]);
        visit(context, &solid);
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
