#include "shared/ai/path.h"

#include <stdlib.h>

#include "shared/ai/flood.h"
#include "shared/ai/frontier.h"
#include "shared/ai/tile_anchor.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    NODES_PER_EXPANSION_MAX = 9,
    SHORTCUT_TILES_MAX = 24,
    STAGE_TILES = 48,
    FLOOD_SLICE_COST_TILES = 256,
    FLOOD_CLAIM_TICKS = 30,
};

/* Slight greed halves most searches, and smoothing wins back what it costs in length. */
static const float GREED = 1.1F;
static const float GOAL_REACH_M = 1.5F;
/* A request this like the one that a flood last spread for is from the same walker. */
static const float SAME_WALKER_M = 4;
static const float SAME_GOAL_M = 24;

/* It holds nothing from one search to the next. */
typedef struct {
    Frontier frontier;
    int *route; /* The nodes of the way found, from its start. */
    int user_count;
} SearchSpace;

struct Pathfinder {
    SearchSpace *space;
    Flood *flood;
    bool is_flooding;
    PathRequest flooding_for;
    int claim_ticks; /* Left for that walker to ask again in, before another may take the flood. */
    bool is_shared;  /* Only walkers who share a budget have others to wait for. */
    int64_t budget;
};

typedef struct {
    Frontier *frontier;
    const Terrain *terrain;
    PathRequest request;
} Search;

static Pathfinder *create_on(SearchSpace *space)
{
    Pathfinder *pathfinder = NEW(Pathfinder);
    *pathfinder = (Pathfinder){space, flood_create(), .budget = INT64_MAX};
    space->user_count++;
    return pathfinder;
}

Pathfinder *pathfinder_create(int tiles_per_search)
{
    REQUIRE(tiles_per_search > 2 * NODES_PER_EXPANSION_MAX);
    SearchSpace *space = NEW(SearchSpace);
    space->frontier = frontier_create(tiles_per_search);
    space->route = NEW_ARRAY(int, tiles_per_search);
    return create_on(space);
}

Pathfinder *pathfinder_create_beside(const Pathfinder *other)
{
    return create_on(other->space);
}

void pathfinder_destroy(Pathfinder *pathfinder)
{
    if (pathfinder == NULL) {
        return;
    }
    if (--pathfinder->space->user_count == 0) {
        frontier_destroy(&pathfinder->space->frontier);
        free(pathfinder->space->route);
        free(pathfinder->space);
    }
    flood_destroy(pathfinder->flood);
    free(pathfinder);
}

void pathfinder_prepare(Pathfinder *pathfinder, const Terrain *terrain)
{
    flood_prepare(pathfinder->flood, terrain);
    pathfinder->is_flooding = false;
}

void pathfinder_forget(Pathfinder *pathfinder)
{
    flood_destroy(pathfinder->flood);
    pathfinder->flood = flood_create();
    pathfinder->is_flooding = false;
}

void pathfinder_set_budget(Pathfinder *pathfinder, int expansions)
{
    pathfinder->budget = expansions;
    pathfinder->is_shared = true;
    pathfinder->claim_ticks -= pathfinder->claim_ticks > 0;
}

static bool can_walk(const Search *search, Vec2 from, Vec2 to)
{
    return terrain_can_walk(search->terrain, (Circle){from, search->request.body.radius}, to);
}

static float extra_cost_at(const Search *search, int x, int y)
{
    const PathRequest *request = &search->request;
    return request->extra_cost == NULL ? 0 : request->extra_cost(request->context, x, y);
}

/* The length of the shortest way by straight and diagonal steps over open floor. */
static float octile_distance(Vec2 a, Vec2 b)
{
    float across = fabsf(a.x - b.x);
    float down = fabsf(a.y - b.y);
    return maxf(across, down) + 0.41421356F * minf(across, down);
}

static PathNode *node_at(const Search *search, int x, int y, bool is_clear)
{
    bool is_new;
    PathNode *node = frontier_node(search->frontier, x, y, &is_new);
    if (is_new) {
        const Circle wanted = {tile_centre(x, y), search->request.body.radius};
        node->stand = wanted.centre;
        node->closed = !(is_clear && stand_fits_tile(wanted.radius)) &&
                       !stand_find(search->terrain, wanted, &node->stand);
        node->is_centred = vec2_equal(node->stand, wanted.centre);
        node->extra_cost = extra_cost_at(search, x, y);
    }
    return node;
}

/* From one centre to the next, a body that fits a tile meets only the tiles that it passes: the
 * two, and on a diagonal those on either side. */
static bool can_step(const Search *search, const PathNode *from, const PathNode *to,
                     Neighbourhood around, int way)
{
    const unsigned passed = 1U << 4 | 1U << way | 1U << (way / 3 * 3 + 1) | 1U << (3 + way % 3);
    if (from->is_centred && to->is_centred && stand_fits_tile(search->request.body.radius)) {
        if ((around.clear & passed) == passed) {
            return true;
        }
        if ((around.floor & passed) != passed) {
            return false;
        }
    }
    return can_walk(search, from->stand, to->stand);
}

static void expand(const Search *search, const PathNode *from)
{
    /* The start is no tile's node, so it may also step to its own tile. */
    const bool is_start = from->parent == NODE_NONE;
    const int x = is_start ? floor_to_int(from->stand.x) : from->x;
    const int y = is_start ? floor_to_int(from->stand.y) : from->y;
    const Neighbourhood around = terrain_neighbourhood(search->terrain, x, y);
    unsigned ways =
        around.floor & ~(is_start ? 0 : frontier_settled_around(search->frontier, from));
    for (; ways != 0; ways &= ways - 1) {
        const int way = __builtin_ctz(ways);
        PathNode *next = node_at(search, x + way % 3 - 1, y + way / 3 - 1, around.clear >> way & 1);
        const float cost =
            from->cost + vec2_distance(from->stand, next->stand) * (1 + next->extra_cost);
        if (!next->closed && cost < next->cost && can_step(search, from, next, around, way)) {
            next->cost = cost;
            next->estimate = cost + GREED * octile_distance(next->stand, search->request.goal);
            next->parent = (int)(from - search->frontier->nodes);
            frontier_offer(search->frontier, next);
        }
    }
}

/* Gives the node to walk to: the one beside the goal, the most promising one when room runs out,
 * or else the nearest. */
static PathResult run_search(const Search *search, int64_t *budget, const PathNode **end)
{
    Frontier *frontier = search->frontier;
    Vec2 goal = search->request.goal;
    bool is_new;
    frontier_clear(frontier);
    PathNode *start = frontier_node(frontier, -1, -1, &is_new);
    start->stand = search->request.body.centre;
    start->cost = 0;
    frontier_offer(frontier, start);

    *end = start;
    for (const PathNode *node; (node = frontier_take(frontier)) != NULL; --*budget) {
        bool at_goal =
            vec2_within(node->stand, goal, GOAL_REACH_M) && can_walk(search, node->stand, goal);
        if (at_goal || frontier->count + NODES_PER_EXPANSION_MAX > frontier->capacity) {
            *end = node;
            return at_goal ? PATH_FOUND : PATH_PARTIAL;
        }
        if (vec2_distance_squared(node->stand, goal) < vec2_distance_squared((*end)->stand, goal)) {
            *end = node;
        }
        expand(search, node);
    }
    return PATH_UNREACHABLE;
}

static bool is_flooding_for(const Pathfinder *pathfinder, PathRequest request)
{
    const PathRequest *last = &pathfinder->flooding_for;
    return pathfinder->is_flooding && request.body.radius == last->body.radius &&
           vec2_within(request.body.centre, last->body.centre, SAME_WALKER_M) &&
           vec2_within(request.goal, last->goal, SAME_GOAL_M);
}

static FloodResult advance_flood(Pathfinder *pathfinder, Vec2 walker)
{
    const FloodResult result = flood_advance(pathfinder->flood, walker);
    pathfinder->budget -= FLOOD_SLICE_COST_TILES;
    pathfinder->is_flooding = result == FLOOD_SPREADING;
    pathfinder->flooding_for.body.centre = walker;
    pathfinder->claim_ticks =
        pathfinder->is_flooding && pathfinder->is_shared ? FLOOD_CLAIM_TICKS : 0;
    return result;
}

/* Searches for a place on the way that the flood found, and for a nearer one if that is too far. */
static PathResult search_stage(Pathfinder *pathfinder, Search search, const PathNode **end)
{
    for (int tiles = STAGE_TILES; tiles > 0; tiles /= 2) {
        search.request.goal = flood_waypoint(pathfinder->flood, tiles);
        if (run_search(&search, &pathfinder->budget, end) != PATH_PARTIAL) {
            break;
        }
    }
    return PATH_PARTIAL;
}

/* The most promising node of a search that ran out of room may lie in a dead end, so a flood picks
 * the waypoint. That node serves only if there is no way, or while the flood is another walker's.
 */
static PathResult search_far(Pathfinder *pathfinder, const Search *search, const PathNode **end)
{
    const PathRequest request = search->request;
    if (!is_flooding_for(pathfinder, request)) {
        const PathResult result = run_search(search, &pathfinder->budget, end);
        if (result != PATH_PARTIAL || (pathfinder->is_flooding && pathfinder->claim_ticks > 0)) {
            return result;
        }
        pathfinder->is_flooding = false;
        pathfinder->flooding_for = request;
        if (!flood_begin(pathfinder->flood, search->terrain, request.body, request.goal)) {
            return result;
        }
    }
    const bool has_searched = !pathfinder->is_flooding;
    switch (advance_flood(pathfinder, request.body.centre)) {
    case FLOOD_SPREADING:
        return PATH_DEFERRED;
    case FLOOD_ARRIVED:
        return search_stage(pathfinder, *search, end);
    default:
        return has_searched ? PATH_PARTIAL : run_search(search, &pathfinder->budget, end);
    }
}

/* Whether going straight is possible, and costs no more than the way that the search found. */
static bool is_shortcut(const Search *search, const PathNode *from, const PathNode *to)
{
    if (search->request.extra_cost != NULL) {
        float length = vec2_distance(from->stand, to->stand);
        int sample_count = (int)(2 * length) + 1;
        float extra = 0;
        for (int i = 0; i < sample_count; i++) {
            Vec2 at = vec2_lerp(from->stand, to->stand, ((float)i + 0.5F) / (float)sample_count);
            extra += extra_cost_at(search, floor_to_int(at.x), floor_to_int(at.y));
        }
        if (length * (1 + extra / (float)sample_count) > (to->cost - from->cost) * 1.01F) {
            return false;
        }
    }
    return can_walk(search, from->stand, to->stand);
}

static int list_route(const PathNode *nodes, const PathNode *end, int *route)
{
    int length = 0;
    for (int node = (int)(end - nodes); node != NODE_NONE; node = nodes[node].parent) {
        length++;
    }
    for (int node = (int)(end - nodes), i = length; i > 0; node = nodes[node].parent) {
        route[--i] = node;
    }
    return length;
}

/* Pulls the route tight. False if the path filled up before the route's end. */
static bool smooth(const Search *search, const int *route, int length, Path *path)
{
    const PathNode *nodes = search->frontier->nodes;
    for (int anchor = 0; anchor < length - 1;) {
        if (path->count == PATH_POINTS_MAX) {
            return false;
        }
        int limit = min_int(anchor + SHORTCUT_TILES_MAX, length - 1);
        int reach = anchor + 1;
        while (reach < limit &&
               is_shortcut(search, &nodes[route[anchor]], &nodes[route[reach + 1]])) {
            reach++;
        }
        path->points[path->count++] = nodes[route[reach]].stand;
        anchor = reach;
    }
    return true;
}

/* Puts the goal in the place of the last waypoint, or after it. False if there is no room. */
static bool end_at_goal(const Search *search, Path *path)
{
    Vec2 before_last =
        path->count >= 2 ? path->points[path->count - 2] : search->request.body.centre;
    if (path->count > 0 && can_walk(search, before_last, search->request.goal)) {
        path->count--;
    }
    if (path->count == PATH_POINTS_MAX) {
        return false;
    }
    path->points[path->count++] = search->request.goal;
    return true;
}

PathResult pathfinder_find(Pathfinder *pathfinder, const Terrain *terrain, PathRequest request,
                           Path *path)
{
    if (pathfinder->budget <= 0) {
        return PATH_DEFERRED;
    }
    pathfinder->budget--;
    const Path before = *path;
    *path = (Path){0};
    if (!terrain_nearest_free(terrain, request.body, &request.body.centre) ||
        !terrain_nearest_free(terrain, (Circle){request.goal, request.body.radius},
                              &request.goal)) {
        return PATH_UNREACHABLE;
    }
    Search search = {&pathfinder->space->frontier, terrain, request};
    if (request.extra_cost == NULL && can_walk(&search, request.body.centre, request.goal)) {
        end_at_goal(&search, path);
        return PATH_FOUND;
    }
    const PathNode *end;
    PathResult result = search_far(pathfinder, &search, &end);
    if (result == PATH_DEFERRED) {
        *path = before;
        return result;
    }
    int length = list_route(pathfinder->space->frontier.nodes, end, pathfinder->space->route);
    bool whole = smooth(&search, pathfinder->space->route, length, path) &&
                 (result != PATH_FOUND || end_at_goal(&search, path));
    return whole ? result : PATH_PARTIAL;
}

void path_advance(Path *path, Vec2 position, float reach_m)
{
    while (!path_is_finished(path) && vec2_within(position, path->points[path->cursor], reach_m)) {
        path->cursor++;
    }
}

float path_remaining_m(const Path *path, Vec2 position)
{
    float length_m = 0;
    for (int i = path->cursor; i < path->count; i++) {
        length_m += vec2_distance(position, path->points[i]);
        position = path->points[i];
    }
    return length_m;
}
