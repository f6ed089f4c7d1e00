#include "shared/physics/los_fast_path.h"

#include "shared/physics/terrain_state.h"

static bool crate_stops(const Obstacle *obstacle, Vec2 from, Vec2 to)
{
    return obstacle->kind == OBSTACLE_CRATE &&
           sweep_turned_box((Circle){from, 0}, to, obstacle->box).hit;
}

/* `missed` remembers a lone crate that the line passes, since it covers the next tiles too. */
static bool tile_stops(const Terrain *terrain, int x, int y, Vec2 from, Vec2 to, Occupant *missed)
{
    const Occupant occupant = terrain->occupants[y * terrain->tiles.width + x];
    if (occupant == *missed) {
        return false;
    }
    if (occupant != OCCUPANT_SEVERAL) {
        *missed = occupant;
        return crate_stops(&terrain->obstacles[occupant - 1], from, to);
    }
    AreaSearch search =
        area_index_search(&terrain->obstacle_index, box_around(tile_centre(x, y), 0.5F));
    for (int index; area_search_next(&search, &index);) {
        if (crate_stops(&terrain->obstacles[index], from, to)) {
            return true;
        }
    }
    return false;
}

bool los_settle(const Terrain *terrain, const LosLines *lines, int lane, Vec2 from, Vec2 to)
{
    const WallBits *bits = &terrain->wall_bits;
    const LosRows rows = los_rows(lines, lane);
    const int first_x = lines->word[lane] / bits->height * WALL_STRIP_SPACING - 1;
    const int first_y = lines->word[lane] % bits->height;
    bool needs_ray = lines->rows[lane] == 0;
    Occupant missed = OCCUPANT_NONE;
    for (int row = 0; row < lines->rows[lane]; row++) {
        const IntLanes ends = los_row_ends(&rows, row);
        const uint32_t grown = los_columns(ends[0], ends[1]);
        const uint32_t walls = bits->walls[lines->word[lane] + row];
        needs_ray |= (grown & walls) != 0;
        uint32_t crates = grown & bits->suspects[lines->word[lane] + row] & ~walls;
        for (; crates != 0; crates &= crates - 1) {
            if (tile_stops(terrain, first_x + __builtin_ctz(crates), first_y + row, from, to,
                           &missed)) {
                return false;
            }
        }
    }
    return !needs_ray || !terrain_ray(terrain, from, to, RAY_SIGHT).hit;
}
