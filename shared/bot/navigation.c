#include "shared/bot/navigation.h"

#include <stddef.h>

enum { RETREAT_STEPS_MAX = 16 };

static const float REPLAN_S = 2;
static const float REPLAN_SOONEST_S = 0.3F;
static const float GOAL_DRIFT_M = 1;
static const float WAYPOINT_REACH_M = 0.3F;
static const float BLOCKED_S = 0.6F;
static const float BLOCKED_WITHIN_M = 0.4F;
static const float ASIDE_M = 1.3F;
/* A place where it was blocked is worth this detour, for this long. */
static const float JAM_COST_M = 30;
static const float JAM_S = 6;
static const float ROAM_M = 24;
static const float ROAM_S = 12;

/* A far goal can move a long way before the first steps toward it change. */
static bool is_same_goal(const Pilot *pilot, Vec2 goal)
{
    float drift_m = maxf(GOAL_DRIFT_M, pilot_distance_to(pilot, goal) / 4);
    return vec2_within(goal, pilot->memory.route.goal, drift_m);
}

static bool needs_plan(const Pilot *pilot, Vec2 goal)
{
    const Route *route = &pilot->memory.route;
    if (pilot_is_due(pilot, route->replan_tick)) {
        return true;
    }
    bool ended_short = path_is_finished(&route->path) && route->result != PATH_UNREACHABLE &&
                       !vec2_within(pilot->position, goal, 2 * WAYPOINT_REACH_M);
    return (ended_short || !is_same_goal(pilot, goal)) &&
           pilot_is_due(pilot, route->planned_tick + (Tick)ticks_from_seconds(REPLAN_SOONEST_S));
}

typedef struct {
    const Pilot *pilot;
    PathTileCost *extra_cost;
} Costs;

static float cost_with_jam(const void *context, int x, int y)
{
    const Costs *costs = context;
    bool jammed = vec2_within(tile_centre(x, y), costs->pilot->memory.headway.jam.place, 1);
    return (jammed ? JAM_COST_M : 0) +
           (costs->extra_cost != NULL ? costs->extra_cost(costs->pilot, x, y) : 0);
}

static void plan(Pilot *pilot, Vec2 goal, PathTileCost *extra_cost)
{
    PathRequest request = {pilot_body(pilot), goal, extra_cost, pilot};
    Costs costs = {pilot, extra_cost};
    if (!pilot_is_due(pilot, pilot->memory.headway.jam.until_tick)) {
        request.extra_cost = cost_with_jam;
        request.context = &costs;
    }
    Route *route = &pilot->memory.route;
    if (!is_same_goal(pilot, goal)) {
        route->path = (Path){0};
    }
    route->result = pathfinder_find(pilot->pathfinder, pilot->view->terrain, request, &route->path);
    route->goal = goal;
    route->planned_tick = pilot->view->tick;
    if (route->result == PATH_DEFERRED) {
        /* It walks what is left of the last stage meanwhile. */
        route->result = PATH_PARTIAL;
        route->replan_tick = pilot->view->tick + 1;
        return;
    }
    /* Spread out, so that a crowd of bots does not plan on one tick. */
    route->replan_tick = pilot_tick_after(pilot, REPLAN_S * rng_range(&pilot->rng, 0.75F, 1.25F));
}

Vec2 navigation_heading(Pilot *pilot, Vec2 goal, PathTileCost *extra_cost)
{
    Route *route = &pilot->memory.route;
    if (needs_plan(pilot, goal)) {
        plan(pilot, goal, extra_cost);
    }
    path_advance(&route->path, pilot->position, WAYPOINT_REACH_M);
    if (path_is_finished(&route->path)) {
        return vec2(0, 0);
    }
    return vec2_direction(pilot->position, route->path.points[route->path.cursor]);
}

/* The first place back along its way where there is room to stand aside. */
static Vec2 find_refuge(Pilot *pilot, Vec2 heading)
{
    const Terrain *terrain = pilot->view->terrain;
    Vec2 aside = vec2_scale(vec2_perp(heading), rng_chance(&pilot->rng, 0.5F) ? ASIDE_M : -ASIDE_M);
    Circle body = pilot_body(pilot);
    for (int step = 0; step < RETREAT_STEPS_MAX; step++) {
        body.centre = terrain_slide(terrain, body, vec2_scale(heading, -1));
        for (int side = 0; side < 2; side++) {
            aside = vec2_scale(aside, -1);
            if (terrain_can_walk(terrain, body, vec2_add(body.centre, aside))) {
                return vec2_add(body.centre, aside);
            }
        }
    }
    return body.centre;
}

/* Stands aside for whatever is coming, and then plans round the place in case it stays. */
static void give_way(Pilot *pilot, Vec2 heading)
{
    Headway *headway = &pilot->memory.headway;
    headway->refuge = find_refuge(pilot, vec2_normalize(heading));
    float retreat_s =
        pilot_distance_to(pilot, headway->refuge) / pilot->view->tuning->player_carry_speed;
    headway->yield_until_tick =
        pilot_tick_after(pilot, retreat_s + rng_range(&pilot->rng, 0.2F, 0.6F));
    headway->jam = (Landmark){vec2_add(pilot->position, heading), pilot_tick_after(pilot, JAM_S)};
    pilot->memory.route.replan_tick = headway->yield_until_tick;
}

static void watch_headway(Pilot *pilot, Vec2 heading)
{
    Headway *headway = &pilot->memory.headway;
    Tick waited = pilot->view->tick - headway->since_tick;
    Tick patience = (Tick)ticks_from_seconds(BLOCKED_S);
    bool stalled = vec2_length_squared(heading) > 0 &&
                   pilot_is_due(pilot, headway->yield_until_tick) &&
                   vec2_within(pilot->position, headway->from, BLOCKED_WITHIN_M);
    if (stalled && waited < patience) {
        return;
    }
    /* A much longer wait means that it was doing something else meanwhile. */
    if (stalled && waited < 2 * patience) {
        give_way(pilot, heading);
    }
    headway->from = pilot->position;
    headway->since_tick = pilot->view->tick;
}

void navigation_walk(Pilot *pilot, Vec2 heading)
{
    const Headway *headway = &pilot->memory.headway;
    watch_headway(pilot, heading);
    if (!pilot_is_due(pilot, headway->yield_until_tick)) {
        bool there = vec2_within(pilot->position, headway->refuge, WAYPOINT_REACH_M);
        heading = there ? vec2(0, 0) : vec2_direction(pilot->position, headway->refuge);
    }
    input_set_move(&pilot->input, heading);
    if (vec2_length_squared(heading) > 0) {
        input_set_aim(&pilot->input, vec2_angle(heading));
    }
}

void navigation_run_to(Pilot *pilot, Vec2 goal)
{
    navigation_walk(pilot, navigation_heading(pilot, goal, NULL));
}

static float roam_coordinate(Pilot *pilot, float own, int map_side)
{
    return rng_range(&pilot->rng, maxf(own - ROAM_M, 1), minf(own + ROAM_M, (float)map_side - 1));
}

Vec2 navigation_roam_goal(Pilot *pilot)
{
    Landmark *roam = &pilot->memory.roam;
    const Route *route = &pilot->memory.route;
    bool arrived = vec2_equal(route->goal, roam->place) && route->result != PATH_PARTIAL &&
                   path_is_finished(&route->path);
    if (arrived || pilot_is_due(pilot, roam->until_tick)) {
        const TileGrid *tiles = terrain_tiles(pilot->view->terrain);
        roam->place.x = roam_coordinate(pilot, pilot->position.x, tiles->width);
        roam->place.y = roam_coordinate(pilot, pilot->position.y, tiles->height);
        roam->until_tick = pilot_tick_after(pilot, ROAM_S);
    }
    return roam->place;
}
