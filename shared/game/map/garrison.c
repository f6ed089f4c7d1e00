#include "shared/game/map/garrison.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/map/generator.h"
#include "shared/game/map/posts.h"
#include "shared/game/map/watch.h"

enum {
    POSTS_MOST = 600,
    POST_TRIES = 12,
    ROOM_TRIES = 20,
};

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
    Vec2 *items;
    int count;
} Places;

typedef struct {
    Plan *plan;
    Terrain *terrain;
    Watch watch;
    Places spawns;
    Places treasures;
} Garrison;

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

static Garrison garrison_create(Plan *plan, const Tuning *tuning)
{
    const Map *map = plan->map;
    Terrain *terrain = map_build_obstacles(map);
    return (Garrison){plan, terrain, (Watch){map, terrain, tuning}, places_of(map, MAP_SPAWN),
                      places_of(map, MAP_TREASURE)};
}

static void garrison_destroy(Garrison *garrison)
{
    terrain_destroy(garrison->terrain);
    free(garrison->spawns.items);
    free(garrison->treasures.items);
}

static bool covers_any(const Garrison *garrison, const MapObject *creature, Places places)
{
    for (int i = 0; i < places.count; i++) {
        if (watch_covers(&garrison->watch, creature, places.items[i])) {
            return true;
        }
    }
    return false;
}

/* Keeps the objects from `first` on, unless one would see a spawn, or stare at a treasure and so
 * leave no gap. */
static bool keep_if_fair(Garrison *garrison, int first)
{
    Map *map = garrison->plan->map;
    for (int i = first; i < map->object_count; i++) {
        const MapObject *creature = &map->objects[i];
        bool stares = creature->route_count == 0 && creature->kind != KIND_TURRET;
        if (covers_any(garrison, creature, garrison->spawns) ||
            (stares && covers_any(garrison, creature, garrison->treasures))) {
            map_truncate(map, first);
            return false;
        }
    }
    for (int i = first; i < map->object_count; i++) {
        plan_mark(garrison->plan, tile_rect_under(map->objects[i].position), PLOT_TAKEN);
    }
    return true;
}

static void count_post(Plan *plan, const MapObject *creature)
{
    Room *counted = plan_room_at(plan, creature->position);
    counted->posts++;
    for (int i = 0; i < creature->route_count; i++) {
        Room *room = plan_room_at(plan, map_route_point(plan->map, creature, i));
        if (room && room != counted) {
            room->posts++;
            counted = room;
        }
    }
}

static bool man_room(Garrison *garrison, const Room *room, Post post)
{
    Plan *plan = garrison->plan;
    int first = plan->map->object_count;
    for (int attempt = 0; attempt < POST_TRIES; attempt++) {
        if (post_try(plan, room, post) && keep_if_fair(garrison, first)) {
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

/* Mans the least watched of the first few rooms that will take the post, and moves that room to
 * the front. */
static bool man_a_room(Garrison *garrison, int *ranks, int count, Post post)
{
    for (int posts = 0; posts <= SIDE_COUNT; posts++) {
        for (int i = 0; i < count; i++) {
            const Room *room = plan_room_by_distance(garrison->plan, ranks[i]);
            if (room->posts == posts && man_room(garrison, room, post)) {
                ranks[i] = ranks[0];
                ranks[0] = room->rank;
                return true;
            }
        }
    }
    return false;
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
        post = placed + post_creatures(post) <= room_for ? post : POST_GUARD;
        int choice = i < COUNT_OF(cast) ? plan_heist_rooms(plan) : plan->room_count;
        choice = min_int(choice - 1 - manned, ROOM_TRIES);
        if (!man_a_room(&garrison, ranks + manned, choice, post)) {
            post = POST_SENTRY;
            if (!man_a_room(&garrison, ranks + manned, choice, post)) {
                continue;
            }
        }
        plan->map->objects[plan->map->object_count - 1].min_players =
            to_suit ? cast[i % COUNT_OF(cast)].min_players : 0;
        placed += post_creatures(post);
        manned++;
    }
    free(ranks);
    garrison_destroy(&garrison);
    return placed;
}

static bool try_beat(Garrison *garrison, Vec2 start)
{
    Plan *plan = garrison->plan;
    int first_side = rng_below(&plan->rng, SIDE_COUNT);
    for (int i = 0; i <= SIDE_COUNT; i++) {
        post_add_beat(plan, start, (Side)((first_side + i) % SIDE_COUNT), i == 0);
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
