#include "server/soak/report/plot.h"

#include <string.h>

#include "shared/math/hash.h"

static uint64_t hash_of_map(const Map *map)
{
    return hash_bytes(HASH_START, map->tiles.tiles, (size_t)map->tiles.width * map->tiles.height);
}

static int divide_up(int number, int divisor)
{
    return (number + divisor - 1) / divisor;
}

void plot_survey(Plot *plot, const View *view)
{
    if (plot->cell_tiles > 0) {
        return;
    }
    const TileGrid *tiles = &view->map->tiles;
    int side = divide_up(max_int(tiles->width, tiles->height), PLOT_SIDE_MAX);
    memcpy(plot->map_name, view->map->name, sizeof plot->map_name);
    plot->map_hash = hash_of_map(view->map);
    plot->cell_tiles = side;
    plot->width = divide_up(tiles->width, side);
    plot->height = divide_up(tiles->height, side);
    for (int y = 0; y < plot->height; y++) {
        for (int x = 0; x < plot->width; x++) {
            plot->cells[y][x].tile =
                (uint8_t)tile_grid_at(tiles, x * side + side / 2, y * side + side / 2);
        }
    }
}

void plot_mark(Plot *plot, const View *view, const Event *event)
{
    if (plot->cell_tiles == 0 || plot->map_hash != hash_of_map(view->map)) {
        return;
    }
    bool is_death = event->kind == EVENT_DEATH;
    /* A detection is placed at the creature that made it. */
    Vec2 place = is_death && event->placed ? event->position : pawn_position(&view->own.pawn);
    int x = clamp_int(floor_to_int(place.x) / plot->cell_tiles, 0, plot->width - 1);
    int y = clamp_int(floor_to_int(place.y) / plot->cell_tiles, 0, plot->height - 1);
    plot->cells[y][x].deaths += is_death;
    plot->cells[y][x].detections += !is_death;
}
