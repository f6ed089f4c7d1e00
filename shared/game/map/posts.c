#include "shared/game/map/posts.h"

#include <stddef.h>

enum {
    FLOCK_SIZE = 4,
    PATROL_ROOMS = 3,
    BEAT_TILES_MOST = 6,
};

int post_creatures(Post post)
{
    return post == POST_SQUAD ? MAP_SQUAD_SIZE : post == POST_FLOCK ? FLOCK_SIZE : 1;
}

/* A door to the least watched room that is neither the last one nor the den. SIDE_COUNT if there
 * is none. */
static Side onward_door(Plan *plan, const Room *room, const Room *previous)
{
    Side best = SIDE_COUNT;
    int first = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        Side side = (Side)((first + i) % SIDE_COUNT);
        const Room *next = room->through[side];
        if (next && next != previous && next->rank > 0 &&
            (best == SIDE_COUNT || next->posts < room->through[best]->posts)) {
            best = side;
        }
    }
    return best;
}

/* There and back along the lanes of a few rooms, so that each is left unwatched for a while. */
static bool try_patrol(Plan *plan, const Room *room, Post post)
{
    Side side = onward_door(plan, room, NULL);
    if (side == SIDE_COUNT) {
        return false;
    }
    Vec2 start = tile_rect_centre(room->floor);
    MapObject *walker =
        map_add_entity(plan->map, post == POST_TROLL ? KIND_TROLL : KIND_GUARD, start);
    walker->role = post == POST_SQUAD ? MAP_SQUAD : MAP_ENTITY;
    map_add_route_point(plan->map, start);
    int rooms_most = post == POST_TROLL ? PATROL_ROOMS - 1 : PATROL_ROOMS;
    for (int rooms = 1; rooms < rooms_most && side != SIDE_COUNT; rooms++) {
        const Room *next = room->through[side];
        map_add_route_point(plan->map, room->doors[side]);
        map_add_route_point(plan->map, tile_rect_centre(next->floor));
        side = onward_door(plan, next, room);
        room = next;
    }
    return true;
}

/* It keeps off the lanes, and away from anything solid, so that it blocks no way. */
static bool try_turret(Plan *plan, const Room *room)
{
    TileRect spot = plan_random_spot(plan, tile_rect_grown(room->floor, -1), 1, 1);
    if (!plan_is_clear(plan, spot, PLOT_LANE | PLOT_LEAFY) ||
        !plan_is_clear(plan, tile_rect_grown(spot, 1), PLOT_SOLID | PLOT_TAKEN)) {
        return false;
    }
    Vec2 post = tile_rect_centre(spot);
    map_add_entity(plan->map, KIND_TURRET, post)->facing_deg =
        vec2_angle(vec2_sub(tile_rect_centre(room->floor), post));
    return true;
}

static bool try_flock(Plan *plan, const Room *room)
{
    TileRect spot = plan_random_spot(plan, room->floor, 2, 2);
    if (!plan_is_clear(plan, spot, PLOT_SOLID | PLOT_LANE | PLOT_TAKEN)) {
        return false;
    }
    for (int i = 0; i < FLOCK_SIZE; i++) {
        map_add_entity(plan->map, KIND_CROW, tile_centre(spot.x + i % 2, spot.y + i / 2));
    }
    return true;
}

static bool try_sentry(Plan *plan, const Room *room)
{
    TileRect spot = plan_random_spot(plan, room->floor, 1, 1);
    if (!plan_is_clear(plan, spot, PLOT_SOLID | PLOT_TAKEN)) {
        return false;
    }
    post_add_beat(plan, tile_rect_centre(spot), (Side)rng_below(&plan->rng, SIDE_COUNT), true);
    return true;
}

bool post_try(Plan *plan, const Room *room, Post post)
{
    switch (post) {
    case POST_TURRET:
        return try_turret(plan, room);
    case POST_FLOCK:
        return try_flock(plan, room);
    case POST_SENTRY:
        return try_sentry(plan, room);
    default:
        return try_patrol(plan, room, post);
    }
}

void post_add_beat(Plan *plan, Vec2 start, Side side, bool paces)
{
    float facing_deg = angle_wrap(90.0F * (float)side);
    map_add_entity(plan->map, KIND_GUARD, start)->facing_deg = facing_deg;
    Vec2 step = vec2_from_angle(1, facing_deg);
    Vec2 end = start;
    int tiles = 0;
    while (paces && tiles < BEAT_TILES_MOST &&
           plan_is_clear(plan, tile_rect_under(vec2_add(end, step)), PLOT_SOLID)) {
        end = vec2_add(end, step);
        tiles++;
    }
    if (tiles > 1) {
        map_add_route_point(plan->map, start);
        map_add_route_point(plan->map, end);
    }
}
