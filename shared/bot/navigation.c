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
static const float DOOR_PROBE_M = 2.5F;
static const float ROAM_M = 24;
static const float ROAM_S = 12;

/* A far goal can move a long way before the first steps toward it change. */
static bool is_same_goal(const Agent *agent, Vec2 goal)
{
    float drift_m = maxf(GOAL_DRIFT_M, agent_distance_to(agent, goal) / 4);
    return vec2_within(goal, agent->memory.route.goal, drift_m);
}

static bool needs_plan(const Agent *agent, Vec2 goal)
{
    const AgentRoute *route = &agent->memory.route;
    if (agent_is_due(agent, route->replan_tick)) {
        return true;
    }
    bool ended_short = path_is_finished(&route->path) && route->result != PATH_UNREACHABLE &&
                       !vec2_within(agent->position, goal, 2 * WAYPOINT_REACH_M);
    return (ended_short || !is_same_goal(agent, goal)) &&
           agent_is_due(agent, route->planned_tick + (Tick)ticks_from_seconds(REPLAN_SOONEST_S));
}

typedef struct {
    const Agent *agent;
    PathTileCost *extra_cost;
} RouteCosts;

static float cost_with_jam(const void *context, int x, int y)
{
    const RouteCosts *costs = context;
    bool jammed = vec2_within(tile_centre(x, y), costs->agent->memory.stuck.jam.place, 1);
    return (jammed ? JAM_COST_M : 0) +
           (costs->extra_cost != NULL ? costs->extra_cost(costs->agent, x, y) : 0);
}

static void plan(Agent *agent, Vec2 goal, PathTileCost *extra_cost)
{
    PathRequest request = {agent_body(agent), goal, extra_cost, agent};
    RouteCosts costs = {agent, extra_cost};
    if (!agent_is_due(agent, agent->memory.stuck.jam.until_tick)) {
        request.extra_cost = cost_with_jam;
        request.context = &costs;
    }
    AgentRoute *route = &agent->memory.route;
    if (!is_same_goal(agent, goal)) {
        route->path = (Path){0};
    }
    route->result = pathfinder_find(agent->pathfinder, terrain_for_planning(agent->view->terrain),
                                    request, &route->path);
    route->goal = goal;
    route->planned_tick = agent->view->tick;
    if (route->result == PATH_DEFERRED) {
        /* It walks what is left of the last waypoint meanwhile. */
        route->result = PATH_PARTIAL;
        route->replan_tick = agent->view->tick + 1;
        return;
    }
    /* Spread out, so that a crowd of bots does not plan on one tick. */
    route->replan_tick = agent_tick_after(agent, REPLAN_S * rng_range(&agent->rng, 0.75F, 1.25F));
}

Vec2 navigation_heading(Agent *agent, Vec2 goal, PathTileCost *extra_cost)
{
    AgentRoute *route = &agent->memory.route;
    if (needs_plan(agent, goal)) {
        plan(agent, goal, extra_cost);
    }
    path_advance(&route->path, agent->position, WAYPOINT_REACH_M);
    if (path_is_finished(&route->path)) {
        return vec2(0, 0);
    }
    return vec2_direction(agent->position, route->path.points[route->path.cursor]);
}

/* The first place back along its way where there is room to stand aside. */
static Vec2 find_refuge(Agent *agent, Vec2 heading)
{
    const Terrain *terrain = agent->view->terrain;
    Vec2 aside = vec2_scale(vec2_perp(heading), rng_chance(&agent->rng, 0.5F) ? ASIDE_M : -ASIDE_M);
    Circle body = agent_body(agent);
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
static void give_way(Agent *agent, Vec2 heading)
{
    StuckDetector *stuck = &agent->memory.stuck;
    stuck->refuge = find_refuge(agent, vec2_normalize(heading));
    float retreat_s =
        agent_distance_to(agent, stuck->refuge) / agent->view->tuning->player_carry_speed;
    stuck->yield_until_tick =
        agent_tick_after(agent, retreat_s + rng_range(&agent->rng, 0.2F, 0.6F));
    stuck->jam = (TimedPlace){vec2_add(agent->position, heading), agent_tick_after(agent, JAM_S)};
    agent->memory.route.replan_tick = stuck->yield_until_tick;
}

static void detect_stuck(Agent *agent, Vec2 heading)
{
    StuckDetector *stuck = &agent->memory.stuck;
    Tick waited = agent->view->tick - stuck->since_tick;
    Tick patience = (Tick)ticks_from_seconds(BLOCKED_S);
    bool stalled = vec2_length_squared(heading) > 0 &&
                   agent_is_due(agent, stuck->yield_until_tick) &&
                   vec2_within(agent->position, stuck->from, BLOCKED_WITHIN_M);
    if (stalled && waited < patience) {
        return;
    }
    /* A much longer wait means that it was doing something else meanwhile. */
    if (stalled && waited < 2 * patience) {
        give_way(agent, heading);
    }
    stuck->from = agent->position;
    stuck->since_tick = agent->view->tick;
}

/* True while it waits at a door that it is opening. */
static bool open_door_ahead(Agent *agent, Vec2 heading)
{
    const Vec2 end = vec2_add_scaled(agent->position, heading, DOOR_PROBE_M);
    const TerrainHit hit = terrain_ray(agent->view->terrain, agent->position, end, RAY_WALK);
    const EntityView *door = hit.hit && hit.is_obstacle ? view_find(agent->view, hit.tag) : NULL;
    return door != NULL && kind_has(door->kind, TRAIT_OPENS) && !(door->flags & ENTITY_LOCKED) &&
           (door->action_ticks > 0 || agent_use(agent, door, false));
}

void navigation_walk(Agent *agent, Vec2 heading)
{
    if (vec2_length_squared(heading) > 0 && open_door_ahead(agent, heading)) {
        agent->memory.stuck.since_tick = agent->view->tick;
        input_set_move(&agent->input, heading);
        return;
    }
    const StuckDetector *stuck = &agent->memory.stuck;
    detect_stuck(agent, heading);
    if (!agent_is_due(agent, stuck->yield_until_tick)) {
        bool there = vec2_within(agent->position, stuck->refuge, WAYPOINT_REACH_M);
        heading = there ? vec2(0, 0) : vec2_direction(agent->position, stuck->refuge);
    }
    input_set_move(&agent->input, heading);
    if (vec2_length_squared(heading) > 0) {
        input_set_aim(&agent->input, vec2_angle(heading));
    }
}

void navigation_run_to(Agent *agent, Vec2 goal)
{
    navigation_walk(agent, navigation_heading(agent, goal, NULL));
}

static float roam_coordinate(Agent *agent, float own, int map_side)
{
    return rng_range(&agent->rng, maxf(own - ROAM_M, 1), minf(own + ROAM_M, (float)map_side - 1));
}

Vec2 navigation_roam_goal(Agent *agent)
{
    TimedPlace *roam = &agent->memory.roam;
    const AgentRoute *route = &agent->memory.route;
    bool arrived = vec2_equal(route->goal, roam->place) && route->result != PATH_PARTIAL &&
                   path_is_finished(&route->path);
    if (arrived || agent_is_due(agent, roam->until_tick)) {
        const TileGrid *tiles = terrain_tiles(agent->view->terrain);
        roam->place.x = roam_coordinate(agent, agent->position.x, tiles->width);
        roam->place.y = roam_coordinate(agent, agent->position.y, tiles->height);
        roam->until_tick = agent_tick_after(agent, ROAM_S);
    }
    return roam->place;
}
