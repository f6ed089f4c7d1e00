#include "server/maps/passages.h"

enum { DOORWAY_TILES_MAX = 3, TRIES_PER_TILE = 20 };

#define STEP_M 0.5F
#define TOUCH_M 0.01F

static const Vec2 axes[2] = {{1, 0}, {0, 1}};

static bool is_floor(const TileGrid *tiles, Vec2 place)
{
    return tile_grid_under(tiles, place) == TILE_FLOOR;
}

/* The tiles of floor beyond the one under `from`, counted no further than a doorway is wide. */
static int floor_beyond(const TileGrid *tiles, Vec2 from, Vec2 way)
{
    int count = 0;
    while (count < DOORWAY_TILES_MAX &&
           is_floor(tiles, vec2_add_scaled(from, way, (float)count + 1))) {
        count++;
    }
    return count;
}

static int width_at(const TileGrid *tiles, Vec2 place, Vec2 across)
{
    return floor_beyond(tiles, place, across) + 1 +
           floor_beyond(tiles, place, vec2_scale(across, -1));
}

/* A leg through a wall leaves the way to path finding, so it promises nothing. */
static bool pinches_leg(const TileGrid *tiles, Vec2 from, Vec2 to, float body_m, Vec2 *gap)
{
    const int steps = (int)(vec2_distance(from, to) / STEP_M);
    bool pinches = false;
    for (int i = 1; i < steps; i++) {
        const Vec2 place = vec2_lerp(from, to, (float)i / (float)steps);
        if (!is_floor(tiles, place)) {
            return false;
        }
        if (!pinches && (float)min_int(width_at(tiles, place, axes[0]),
                                       width_at(tiles, place, axes[1])) < body_m) {
            pinches = true;
            *gap = tile_centre(floor_to_int(place.x), floor_to_int(place.y));
        }
    }
    return pinches;
}

bool passage_pinches_route(const Map *map, const MapObject *creature, Vec2 *gap)
{
    const float body_m = 2 * kind_radius_m(creature->kind);
    for (int leg = 0; body_m > 1 && leg < map_route_legs(creature); leg++) {
        if (pinches_leg(&map->tiles, map_route_point(map, creature, leg),
                        map_route_point(map, creature, leg + 1), body_m, gap)) {
            return true;
        }
    }
    return false;
}

static bool leaves_room(const Terrain *terrain, Vec2 place, Vec2 across, int width)
{
    const int before = floor_beyond(terrain_tiles(terrain), place, vec2_scale(across, -1));
    const float along_m = vec2_dot(place, across);
    const Vec2 jamb = vec2_add_scaled(place, across, floorf(along_m) - along_m - (float)before);
    for (int i = 1; i < width * TRIES_PER_TILE; i++) {
        const Circle body = {vec2_add_scaled(jamb, across, (float)i / TRIES_PER_TILE),
                             PLAYER_RADIUS_M};
        if (terrain_depth(terrain, body, 0) <= TOUCH_M) {
            return true;
        }
    }
    return false;
}

bool passage_is_plugged(const Terrain *terrain, Vec2 place, Vec2 sides[2])
{
    const TileGrid *tiles = terrain_tiles(terrain);
    for (int i = 0; i < 2 && is_floor(tiles, place); i++) {
        const Vec2 through = axes[1 - i];
        const int width = width_at(tiles, place, axes[i]);
        /* With less floor than this on either side, it stands in a niche. */
        const bool leads_on = floor_beyond(tiles, place, through) >= 2 &&
                              floor_beyond(tiles, place, vec2_scale(through, -1)) >= 2;
        if (width <= DOORWAY_TILES_MAX && leads_on &&
            !leaves_room(terrain, place, axes[i], width)) {
            sides[0] = vec2_add_scaled(place, through, -1);
            sides[1] = vec2_add(place, through);
            return true;
        }
    }
    return false;
}
