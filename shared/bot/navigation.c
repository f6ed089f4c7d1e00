#include "shared/bot/navigation.h"

#include <stddef.h>

static const float REPLAN_S = 2;
static const float REPLAN_SOONEST_S = 0.3f;
static const float GOAL_DRIFT_M = 1;
static const float WAYPOINT_REACH_M = 0.3f;
static const float BLOCKED_S = 0.75f;
static const float BLOCKED_WITHIN_M = 0.4f;
static const float ROAM_M = 24;
static const float ROAM_S = 12;

static bool needs_plan(const Mind *mind, Vec2 goal)
{
    const Route *route = &mind->memory.route;
    if (mind_is_due(mind, route->replan_tick)) {
        return true;
    }
    bool ended_short = path_is_finished(&route->path) && route->result != PATH_UNREACHABLE &&
                       !vec2_within(mind->position, goal, 2 * WAYPOINT_REACH_M);
    /* A far goal can move a long way before the first steps toward it change. */
    float drift_m = maxf(GOAL_DRIFT_M, mind_distance_to(mind, goal) / 4);
    return (ended_short || !vec2_within(goal, route->goal, drift_m)) &&
           mind_is_due(mind, route->planned_tick + (Tick)ticks_from_seconds(REPLAN_SOONEST_S));
}

Vec2 navigation_heading(Mind *mind, Vec2 goal, PathTileCost *extra_cost)
{
    Route *route = &mind->memory.route;
    if (needs_plan(mind, goal)) {
        PathRequest request = {mind_body(mind), goal, extra_cost, mind};
        route->result =
            pathfinder_find(mind->pathfinder, mind->view->terrain, request, &route->path);
        route->goal = goal;
        route->planned_tick = mind->view->tick;
        /* Spread out, so that a crowd of bots does not plan on one tick. */
        route->replan_tick = mind_tick_after(mind, REPLAN_S * rng_range(&mind->rng, 0.75f, 1.25f));
    }
    path_advance(&route->path, mind->position, WAYPOINT_REACH_M);
    if (path_is_finished(&route->path)) {
        return vec2(0, 0);
    }
    return vec2_direction(mind->position, route->path.points[route->path.cursor]);
}

/* Back the way it came, and to one side if there is room. The distance is left to chance, so of
 * two bots that meet in a corridor one gives way for longer. */
static void begin_yielding(Mind *mind, Vec2 heading)
{
    Headway *headway = &mind->memory.headway;
    Vec2 back = vec2(-rng_range(&mind->rng, 0.5f, 4), rng_chance(&mind->rng, 0.5f) ? 1.5f : -1.5f);
    headway->refuge = vec2_add(mind->position, vec2_from_frame(back, vec2_normalize(heading)));
    headway->yield_until_tick = mind_tick_after(mind, rng_range(&mind->rng, 0.3f, 1.5f));
    mind->memory.route.replan_tick = headway->yield_until_tick;
}

static void watch_headway(Mind *mind, Vec2 heading)
{
    Headway *headway = &mind->memory.headway;
    Tick waited = mind->view->tick - headway->since_tick;
    Tick patience = (Tick)ticks_from_seconds(BLOCKED_S);
    bool stalled = vec2_length_squared(heading) > 0 &&
                   vec2_within(mind->position, headway->from, BLOCKED_WITHIN_M);
    if (stalled && waited < patience) {
        return;
    }
    /* A much longer wait means that it was doing something else meanwhile. */
    if (stalled && waited < 2 * patience) {
        begin_yielding(mind, heading);
    }
    headway->from = mind->position;
    headway->since_tick = mind->view->tick;
}

void navigation_walk(Mind *mind, Vec2 heading)
{
    const Headway *headway = &mind->memory.headway;
    watch_headway(mind, heading);
    if (!mind_is_due(mind, headway->yield_until_tick)) {
        heading = vec2_limit(vec2_sub(headway->refuge, mind->position), 1);
    }
    input_set_move(&mind->input, heading);
    if (vec2_length_squared(heading) > 0) {
        input_set_aim(&mind->input, vec2_angle(heading));
    }
}

void navigation_run_to(Mind *mind, Vec2 goal)
{
    navigation_walk(mind, navigation_heading(mind, goal, NULL));
}

static float roam_coordinate(Mind *mind, float own, int map_side)
{
    return rng_range(&mind->rng, maxf(own - ROAM_M, 1), minf(own + ROAM_M, (float)map_side - 1));
}

Vec2 navigation_roam_goal(Mind *mind)
{
    Errand *roam = &mind->memory.roam;
    const Route *route = &mind->memory.route;
    bool arrived = vec2_equal(route->goal, roam->goal) && route->result != PATH_PARTIAL &&
                   path_is_finished(&route->path);
    if (arrived || mind_is_due(mind, roam->until_tick)) {
        const TileGrid *tiles = terrain_tiles(mind->view->terrain);
        roam->goal.x = roam_coordinate(mind, mind->position.x, tiles->width);
        roam->goal.y = roam_coordinate(mind, mind->position.y, tiles->height);
        roam->until_tick = mind_tick_after(mind, ROAM_S);
    }
    return roam->goal;
}
