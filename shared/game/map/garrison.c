#include "shared/game/map/garrison.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/map/generator.h"
#include "shared/game/map/watch.h"

enum {
    FLOCK_SIZE = 4,
    POSTS_MOST = 600,
    POST_TRIES = 12,
    PATROL_ROOMS = 3,
    BEAT_TILES_MOST = 6,
};

typedef enum {
    POST_GUARD,
    POST_SQUAD,
    POST_TROLL,
    POST_TURRET,
    POST_FLOCK
} Post;

/* Dealt out in this order, over and over. A 48-tile map takes it once. */
static const struct {
    Post post;
    int min_players;
} cast[] = {
    {POST_GUARD, 0}, {POST_GUARD, 0}, {POST_TURRET, 0}, {POST_GUARD, 0},
    {POST_TROLL, 0}, {POST_FLOCK, 0}, {POST_GUARD, 0},  {POST_GUARD, 2},
    {POST_SQUAD, 4}, {POST_GUARD, 3}, {POST_GUARD, 6},  {POST_GUARD, 8},
};

typedef struct {
    Plan *plan;
    Terrain *terrain;
    Watch watch;
    Vec2 *spawns;
    int spawn_count;
} Garrison;

static Garrison garrison_create(Plan *plan, const Tuning *tuning)
{
    const Map *map = plan->map;
    Terrain *terrain = map_build_obstacles(map);
    Garrison garrison = {
        plan, terrain, {map, terrain, tuning}, NEW_ARRAY(Vec2, map_count(map, MAP_SPAWN)), 0};
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN) {
            garrison.spawns[garrison.spawn_count++] = map->objects[i].position;
        }
    }
    return garrison;
}

static void garrison_destroy(Garrison *garrison)
{
    terrain_destroy(garrison->terrain);
    free(garrison->spawns);
}

/* Keeps the objects from `first` on, unless one of them would see a spawn. */
static bool keep_if_fair(Garrison *garrison, int first)
{
    Map *map = garrison->plan->map;
    for (int i = first; i < map->object_count; i++) {
        for (int k = 0; k < garrison->spawn_count; k++) {
            if (watch_covers(&garrison->watch, &map->objects[i], garrison->spawns[k])) {
                map_truncate(map, first);
                return false;
            }
        }
    }
    for (int i = first; i < map->object_count; i++) {
        plan_mark(garrison->plan, tile_rect_under(map->objects[i].position), PLOT_TAKEN);
    }
    return true;
}

/* A random door that leads neither back nor into the den. SIDE_COUNT if there is none. */
static Side onward_door(Plan *plan, const Room *room, const Room *previous)
{
    int first = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        Side side = (Side)((first + i) % SIDE_COUNT);
        const Room *next = room->through[side];
        if (next && next != previous && next->rank > 0) {
            return side;
        }
    }
    return SIDE_COUNT;
}

/* There and back along the lanes of a few rooms, so that each is left unwatched for a while. */
static bool add_patrol(Plan *plan, const Room *room, Post post)
{
    if (onward_door(plan, room, NULL) == SIDE_COUNT) {
        return false;
    }
    Vec2 start = tile_rect_centre(room->floor);
    MapObject *walker =
        map_add_entity(plan->map, post == POST_TROLL ? KIND_TROLL : KIND_GUARD, start);
    walker->role = post == POST_SQUAD ? MAP_SQUAD : MAP_ENTITY;
    map_add_route_point(plan->map, start);
    const Room *previous = NULL;
    for (int rooms = 1; rooms < PATROL_ROOMS - (post == POST_TROLL); rooms++) {
        Side side = onward_door(plan, room, previous);
        if (side == SIDE_COUNT) {
            break;
        }
        map_add_route_point(plan->map, room->doors[side]);
        previous = room;
        room = room->through[side];
        map_add_route_point(plan->map, tile_rect_centre(room->floor));
    }
    return true;
}

/* It keeps off the lanes, and away from anything solid, so that it blocks no way. */
static bool add_turret(Plan *plan, const Room *room)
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

static bool add_flock(Plan *plan, const Room *room)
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

static bool try_post(Garrison *garrison, const Room *room, Post post)
{
    Plan *plan = garrison->plan;
    int first = plan->map->object_count;
    /* Crows never look away, so a treasure among them would have no gap. */
    if (post == POST_FLOCK && room->has_treasure) {
        return false;
    }
    for (int attempt = 0; attempt < POST_TRIES; attempt++) {
        bool added = post == POST_TURRET  ? add_turret(plan, room)
                     : post == POST_FLOCK ? add_flock(plan, room)
                                          : add_patrol(plan, room, post);
        if (added && keep_if_fair(garrison, first)) {
            return true;
        }
    }
    return false;
}

static void shuffle(Rng *rng, int *items, int count)
{
    for (int i = count - 1; i > 0; i--) {
        int other = rng_below(rng, i + 1);
        int item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}

/* The ranks of all rooms but the den, in the order in which they are manned. */
static int *draw_room_order(Plan *plan)
{
    int count = plan->room_count - 1;
    int heist = plan_heist_rooms(plan) - 1;
    int *ranks = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++) {
        ranks[i] = i + 1;
    }
    shuffle(&plan->rng, ranks, heist);
    shuffle(&plan->rng, ranks + heist, count - heist);
    return ranks;
}

/* Mans the first of the rooms that will take the post, and moves that room to the front. */
static bool man_a_room(Garrison *garrison, int *ranks, int count, Post post)
{
    for (int i = 0; i < min_int(count, POST_TRIES); i++) {
        int rank = ranks[i];
        if (try_post(garrison, plan_room_by_distance(garrison->plan, rank), post)) {
            ranks[i] = ranks[0];
            ranks[0] = rank;
            return true;
        }
    }
    return false;
}

static int creatures_in(Post post)
{
    return post == POST_SQUAD ? MAP_SQUAD_SIZE : post == POST_FLOCK ? FLOCK_SIZE : 1;
}

int garrison_post_patrols(Plan *plan, const Tuning *tuning, int enemies)
{
    Garrison garrison = garrison_create(plan, tuning);
    int *ranks = draw_room_order(plan);
    bool to_suit = enemies == MAP_ENEMIES_TO_SUIT;
    int room_for = to_suit ? MAP_ENEMIES_MAX : enemies;
    int posts = min_int(plan->room_count * 3 / 4, POSTS_MOST);
    int placed = 0;
    for (int i = 0, manned = 0; i < posts && placed < room_for; i++) {
        Post post = cast[i % COUNT_OF(cast)].post;
        post = placed + creatures_in(post) <= room_for ? post : POST_GUARD;
        if (man_a_room(&garrison, ranks + manned, plan->room_count - 1 - manned, post)) {
            Map *map = plan->map;
            map->objects[map->object_count - 1].min_players =
                to_suit ? cast[i % COUNT_OF(cast)].min_players : 0;
            placed += creatures_in(post);
            manned++;
        }
    }
    free(ranks);
    garrison_destroy(&garrison);
    return placed;
}

/* A guard who paces from the tile toward `side` while the floor is open, or stands facing it. */
static void add_beat(Plan *plan, Vec2 start, Side side, bool paces)
{
    float facing_deg = 90.0F * (float)side;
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

static bool try_beat(Garrison *garrison, Vec2 start)
{
    Plan *plan = garrison->plan;
    int first_side = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i <= SIDE_COUNT; i++) {
        add_beat(plan, start, (Side)((first_side + i) % SIDE_COUNT), i == 0);
        if (keep_if_fair(garrison, plan->map->object_count - 1)) {
            return true;
        }
    }
    return false;
}

int garrison_post_crowd(Plan *plan, const Tuning *tuning, int count)
{
    Garrison garrison = garrison_create(plan, tuning);
    int side = plan->map->tiles.width;
    int *tiles = NEW_ARRAY(int, side *side);
    int open = 0;
    for (int i = 0; i < side * side; i++) {
        if (!(plan->plots[i] & (PLOT_SOLID | PLOT_TAKEN))) {
            tiles[open++] = i;
        }
    }
    shuffle(&plan->rng, tiles, open);
    int placed = 0;
    for (int i = 0; i < open && placed < count; i++) {
        placed += try_beat(&garrison, tile_centre(tiles[i] % side, tiles[i] / side));
    }
    free(tiles);
    garrison_destroy(&garrison);
    return placed;
}
