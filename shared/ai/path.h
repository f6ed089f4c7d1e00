/* Ways round walls, crates and barrels: A* over the tiles, smoothed into a few waypoints. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/physics/terrain.h"

enum { PATH_POINTS_MAX = 12 };

/* A plain value with no padding. All zeroes is a finished path. */
typedef struct {
    Vec2 points[PATH_POINTS_MAX];
    int32_t count;
    int32_t cursor; /* The waypoint being walked to. */
} Path;

typedef enum {
    PATH_FOUND,       /* It ends at the goal, or as close as the body fits. */
    PATH_PARTIAL,     /* It leads toward the goal. Search again from its end. */
    PATH_UNREACHABLE, /* It ends at the nearest place that can be reached. */
    PATH_DEFERRED     /* It needs more time, and the path is untouched. Ask on the next tick. */
} PathResult;

/* What crossing a tile costs, in metres of detour, beyond its length. Never negative. */
typedef float PathTileCost(const void *context, int x, int y);

typedef struct {
    Circle body;
    Vec2 goal;
    PathTileCost *extra_cost; /* Optional. */
    const void *context;
} PathRequest;

/* Scratch space that any number of walkers share, and one flood that they take turns with. */
typedef struct Pathfinder Pathfinder;

/* One search looks at no more than `tiles_per_search` tiles, at about 50 bytes each. A goal
 * beyond that is reached in waypoints, which a flood of the whole map keeps out of dead ends. */
Pathfinder *pathfinder_create(int tiles_per_search);
void pathfinder_destroy(Pathfinder *pathfinder);

/* One with a flood and a budget of its own, that searches in the other's memory. Use both from one
 * thread, and destroy them in any order. */
Pathfinder *pathfinder_create_beside(const Pathfinder *other);

/* Call one of these whenever the terrain is replaced. The first makes room for a flood now, and the
 * second leaves that until one is needed. */
void pathfinder_prepare(Pathfinder *pathfinder, const Terrain *terrain);
void pathfinder_forget(Pathfinder *pathfinder);

/* Allows this many tiles to be expanded from now on. A search that has begun always finishes, so
 * the last of a tick may overdraw. Until the first call there is no limit. */
void pathfinder_set_budget(Pathfinder *pathfinder, int expansions);

/* Never allocates on the terrain that it was prepared for. */
PathResult pathfinder_find(Pathfinder *pathfinder, const Terrain *terrain, PathRequest request,
                           Path *path);

static inline bool path_is_finished(const Path *path)
{
    return path->cursor >= path->count;
}

/* Moves the cursor past each waypoint that is within `reach_m`. */
void path_advance(Path *path, Vec2 position, float reach_m);

float path_remaining_m(const Path *path, Vec2 position);
