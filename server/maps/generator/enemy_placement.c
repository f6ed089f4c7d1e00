#include "server/maps/generator/enemy_placement.h"

#include <stddef.h>
#include <stdlib.h>

#include "server/maps/sight_coverage.h"
#include "shared/base/memory.h"

enum {
    POSTS_MOST = 600,
    POST_TRIES = 12,
    ROOM_TRIES = 20,
    FLOCK_SIZE = 4,
    PATROL_ROOMS = 3,
    SENTRY_TILES_MOST = 6,
    ORDER_BLOCK_TILES = 16,
};

typedef enum {
    POST_PATROL, /* On a patrol through several rooms, as are the next two. */
    POST_SQUAD,
    POST_SHORT_PATROL,
    POST_FIXED,
    POST_FLOCK,
    POST_SENTRY, /* A patroller who paces within the room. */
} Post;

/* A sentry who faces `side`, and who paces that way while the floor is open if `paces`. */
static void add_sentry(FloorPlan *plan, Vec2 start, Side side, bool paces)
{
    float facing_deg = angle_wrap(90.0F * (float)side);
    map_add_entity(plan->map, plan_random_kind(plan, PLACEMENT_PATROL), start)->facing_deg =
        facing_deg;
    Vec2 step = vec2_from_angle(1, facing_deg);
    Vec2 end = start;
    int tiles = 0;
    while (paces && tiles < SENTRY_TILES_MOST &&
           plan_is_clear(plan, tile_rect_under(vec2_add(end, step)), USE_SOLID)) {
        end = vec2_add(end, step);
        tiles++;
    }
    if (tiles > 1) {
        map_add_route_point(plan->map, start);
        map_add_route_point(plan->map, end);
    }
}

static int post_creatures(Post post)
{
    return post == POST_SQUAD ? MAP_SQUAD_SIZE : post == POST_FLOCK ? FLOCK_SIZE : 1;
}

/* A doorway to the least watched room that is neither the last one nor the start room. SIDE_COUNT
 * if there is none. */
static Side onward_doorway(FloorPlan *plan, const PlanRoom *room, const PlanRoom *previous)
{
    Side best = SIDE_COUNT;
    int first = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        Side side = (Side)((first + i) % SIDE_COUNT);
        const PlanRoom *next = room->through[side];
        if (next && next != previous && next->rank > 0 &&
            (best == SIDE_COUNT || next->posts < room->through[best]->posts)) {
            best = side;
        }
    }
    return best;
}

/* There and back along the lanes of a few rooms, so that each is left unwatched for a while. */
static bool try_patrol(FloorPlan *plan, const PlanRoom *room, Post post)
{
    Side side = onward_doorway(plan, room, NULL);
    if (side == SIDE_COUNT) {
        return false;
    }
    Vec2 start = tile_rect_centre(room->floor);
    if (post == POST_SQUAD) {
        map_add_object(plan->map, MAP_SQUAD, start);
    } else {
        KindPlacement placement =
            post == POST_SHORT_PATROL ? PLACEMENT_SHORT_PATROL : PLACEMENT_PATROL;
        map_add_entity(plan->map, plan_random_kind(plan, placement), start);
    }
    map_add_route_point(plan->map, start);
    int rooms_most = post == POST_SHORT_PATROL ? PATROL_ROOMS - 1 : PATROL_ROOMS;
    for (int rooms = 1; rooms < rooms_most && side != SIDE_COUNT; rooms++) {
        const PlanRoom *next = room->through[side];
        map_add_route_point(plan->map, room->doorways[side]);
        map_add_route_point(plan->map, tile_rect_centre(next->floor));
        side = onward_doorway(plan, next, room);
        room = next;
    }
    return true;
}

/* It keeps off the lanes, and away from anything solid, so that it blocks no way. */
static bool try_fixed(FloorPlan *plan, const PlanRoom *room)
{
    TileRect spot = plan_random_spot(plan, tile_rect_grown(room->floor, -1), 1, 1);
    if (!plan_is_clear(plan, spot, USE_LANE | USE_BUSH) ||
        !plan_is_clear(plan, tile_rect_grown(spot, 1), USE_SOLID | USE_TAKEN)) {
        return false;
    }
    Vec2 post = tile_rect_centre(spot);
    map_add_entity(plan->map, plan_random_kind(plan, PLACEMENT_FIXED), post)->facing_deg =
        vec2_angle(vec2_sub(tile_rect_centre(room->floor), post));
    return true;
}

static bool try_flock(FloorPlan *plan, const PlanRoom *room)
{
    TileRect spot = plan_random_spot(plan, room->floor, 2, 2);
    if (!plan_is_clear(plan, spot, USE_SOLID | USE_LANE | USE_TAKEN)) {
        return false;
    }
    EntityKind kind = plan_random_kind(plan, PLACEMENT_FLOCK);
    for (int i = 0; i < FLOCK_SIZE; i++) {
        map_add_entity(plan->map, kind, tile_centre(spot.x + i % 2, spot.y + i / 2));
    }
    return true;
}

static bool try_sentry(FloorPlan *plan, const PlanRoom *room)
{
    TileRect spot = plan_random_spot(plan, room->floor, 1, 1);
    if (!plan_is_clear(plan, spot, USE_SOLID | USE_TAKEN)) {
        return false;
    }
    add_sentry(plan, tile_rect_centre(spot), (Side)rng_below(&plan->rng, SIDE_COUNT), true);
    return true;
}

/* One random draw, which adds its objects to the end of the map, for the caller to keep or take
 * back. False, with nothing added, if it does not fit. */
static bool post_try(FloorPlan *plan, const PlanRoom *room, Post post)
{
    switch (post) {
    case POST_FIXED:
        return try_fixed(plan, room);
    case POST_FLOCK:
        return try_flock(plan, room);
    case POST_SENTRY:
        return try_sentry(plan, room);
    default:
        return try_patrol(plan, room, post);
    }
}

/* Dealt out in this order, over and over. A 48-tile map takes it once. */
static const struct {
    Post post;
    int min_players;
} post_order[] = {
    {POST_PATROL, 0},       {POST_PATROL, 0}, {POST_FIXED, 0},  {POST_PATROL, 0},
    {POST_SHORT_PATROL, 0}, {POST_FLOCK, 0},  {POST_PATROL, 0}, {POST_PATROL, 2},
    {POST_SQUAD, 4},        {POST_PATROL, 3}, {POST_PATROL, 6}, {POST_PATROL, 8},
};

typedef struct {
    Vec2 *items;
    int count;
} Places;

typedef struct {
    FloorPlan *plan;
    Terrain *terrain;
    Coverage coverage;
    Places spawns;
    Places treasures;
} EnemyPlacer;

static Places places_of(const Map *map, MapRole role)
{
    Places places = {NEW_ARRAY(Vec2, map_count(map, role) + 1), 0};
    for (int i = 0; i < map->object_count; i++) {
        if (map->objects[i].role == role) {
            places.items[places.count++] = map->objects[i].position;
        }
    }
    return places;
}

static EnemyPlacer placer_create(FloorPlan *plan, const Tuning *tuning)
{
    const Map *map = plan->map;
    Terrain *terrain = map_build_obstacles(map);
    return (EnemyPlacer){plan, terrain, (Coverage){map, terrain, tuning}, places_of(map, MAP_SPAWN),
                         places_of(map, MAP_TREASURE)};
}

static void placer_destroy(EnemyPlacer *placer)
{
    terrain_destroy(placer->terrain);
    free(placer->spawns.items);
    free(placer->treasures.items);
}

static bool covers_any(const EnemyPlacer *placer, const MapObject *creature, Places places)
{
    for (int i = 0; i < places.count; i++) {
        if (coverage_sees(&placer->coverage, creature, places.items[i])) {
            return true;
        }
    }
    return false;
}

/* Keeps the objects from `first` on, unless one would see a spawn, or stare at a treasure and so
 * leave no gap. */
static bool keep_if_fair(EnemyPlacer *placer, int first)
{
    Map *map = placer->plan->map;
    for (int i = first; i < map->object_count; i++) {
        const MapObject *creature = &map->objects[i];
        bool stares = creature->route_count == 0 && !kind_sweeps(creature->kind);
        if (covers_any(placer, creature, placer->spawns) ||
            (stares && covers_any(placer, creature, placer->treasures))) {
            map_truncate(map, first);
            return false;
        }
    }
    for (int i = first; i < map->object_count; i++) {
        plan_mark(placer->plan, tile_rect_under(map->objects[i].position), USE_TAKEN);
    }
    return true;
}

static void count_post(FloorPlan *plan, const MapObject *creature)
{
    PlanRoom *counted = plan_room_at(plan, creature->position);
    counted->posts++;
    for (int i = 0; i < creature->route_count; i++) {
        PlanRoom *room = plan_room_at(plan, map_route_point(plan->map, creature, i));
        if (room && room != counted) {
            room->posts++;
            counted = room;
        }
    }
}

static bool post_in_room(EnemyPlacer *placer, const PlanRoom *room, Post post)
{
    FloorPlan *plan = placer->plan;
    int first = plan->map->object_count;
    for (int attempt = 0; attempt < POST_TRIES; attempt++) {
        if (post_try(plan, room, post) && keep_if_fair(placer, first)) {
            count_post(plan, &plan->map->objects[first]);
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

/* The ranks of all rooms but the start room, in the order in which they are filled. */
static int *draw_room_order(FloorPlan *plan)
{
    int count = plan->room_count - 1;
    int inner = plan_inner_rooms(plan) - 1;
    int *ranks = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++) {
        ranks[i] = i + 1;
    }
    shuffle(&plan->rng, ranks, inner);
    shuffle(&plan->rng, ranks + inner, count - inner);
    return ranks;
}

/* Fills the least watched of the first few rooms that will take the post, and moves that room to
 * the front. */
static bool post_in_some_room(EnemyPlacer *placer, int *ranks, int count, Post post)
{
    for (int posts = 0; posts <= SIDE_COUNT; posts++) {
        for (int i = 0; i < count; i++) {
            const PlanRoom *room = plan_room_by_distance(placer->plan, ranks[i]);
            if (room->posts == posts && post_in_room(placer, room, post)) {
                ranks[i] = ranks[0];
                ranks[0] = room->rank;
                return true;
            }
        }
    }
    return false;
}

int enemies_place_patrols(FloorPlan *plan, const Tuning *tuning, int most, bool scales_with_players)
{
    EnemyPlacer placer = placer_create(plan, tuning);
    int *ranks = draw_room_order(plan);
    int posts = min_int(plan->room_count * 3 / 4, POSTS_MOST);
    int placed = 0;
    for (int i = 0, filled = 0; i < posts && placed < most; i++) {
        Post post = post_order[i % COUNT_OF(post_order)].post;
        post = placed + post_creatures(post) <= most ? post : POST_PATROL;
        int choice = i < COUNT_OF(post_order) ? plan_inner_rooms(plan) : plan->room_count;
        choice = min_int(choice - 1 - filled, ROOM_TRIES);
        if (!post_in_some_room(&placer, ranks + filled, choice, post)) {
            post = POST_SENTRY;
            if (!post_in_some_room(&placer, ranks + filled, choice, post)) {
                continue;
            }
        }
        plan->map->objects[plan->map->object_count - 1].min_players =
            scales_with_players ? post_order[i % COUNT_OF(post_order)].min_players : 0;
        placed += post_creatures(post);
        filled++;
    }
    free(ranks);
    placer_destroy(&placer);
    return placed;
}

static bool try_sentry_at(EnemyPlacer *placer, Vec2 start)
{
    FloorPlan *plan = placer->plan;
    int first_side = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i <= SIDE_COUNT; i++) {
        add_sentry(plan, start, (Side)((first_side + i) % SIDE_COUNT), i == 0);
        if (keep_if_fair(placer, plan->map->object_count - 1)) {
            return true;
        }
    }
    return false;
}

static int block_of(const Map *map, const MapObject *object)
{
    const int across = map->tiles.width / ORDER_BLOCK_TILES + 1;
    return (int)object->position.y / ORDER_BLOCK_TILES * across +
           (int)object->position.x / ORDER_BLOCK_TILES;
}

/* Entities take slots in the order of their objects, and a large world steps faster if neighbours
 * on the map are neighbours in memory. A counting sort keeps ties in order on every C library. */
static void order_by_place(Map *map, int first)
{
    const int count = map->object_count - first;
    const int blocks =
        (map->tiles.width / ORDER_BLOCK_TILES + 1) * (map->tiles.height / ORDER_BLOCK_TILES + 1);
    int *starts = NEW_ARRAY(int, blocks + 1);
    for (int i = first; i < map->object_count; i++) {
        starts[block_of(map, &map->objects[i]) + 1]++;
    }
    for (int block = 0; block < blocks; block++) {
        starts[block + 1] += starts[block];
    }
    MapObject *sorted = NEW_ARRAY(MapObject, count);
    for (int i = first; i < map->object_count; i++) {
        sorted[starts[block_of(map, &map->objects[i])]++] = map->objects[i];
    }
    Vec2 *points = NEW_ARRAY(Vec2, map->point_count);
    for (int i = 0; i < map->point_count; i++) {
        points[i] = map->points[i];
    }
    map_truncate(map, first);
    for (int i = 0; i < count; i++) {
        MapObject *object = map_add_object(map, sorted[i].role, sorted[i].position);
        *object = sorted[i];
        object->route_first = map->point_count;
        object->route_count = 0;
        for (int point = 0; point < sorted[i].route_count; point++) {
            map_add_route_point(map, points[sorted[i].route_first + point]);
        }
    }
    free(points);
    free(sorted);
    free(starts);
}

int enemies_place_crowd(FloorPlan *plan, const Tuning *tuning, int count)
{
    EnemyPlacer placer = placer_create(plan, tuning);
    int side = plan->map->tiles.width;
    int *tiles = NEW_ARRAY(int, side *side);
    int open = 0;
    for (int i = 0; i < side * side; i++) {
        if (!(plan->uses[i] & (USE_SOLID | USE_TAKEN))) {
            tiles[open++] = i;
        }
    }
    shuffle(&plan->rng, tiles, open);
    const int first = plan->map->object_count;
    int placed = 0;
    for (int i = 0; i < open && placed < count; i++) {
        placed += try_sentry_at(&placer, tile_centre(tiles[i] % side, tiles[i] / side));
    }
    order_by_place(plan->map, first);
    free(tiles);
    placer_destroy(&placer);
    return placed;
}
