#include "shared/sim/core/creature.h"

#include "shared/ai/steering.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/event_log.h"
#include "shared/sim/core/senses.h"

enum { REPLAN_TICKS = 15, JAM_TICKS = 40, SQUEEZE_TICKS = 50 };

/* It stands for a moment at each point, which is what gives a patrol its gaps. */
#define USUAL_PAUSE_S 0.75

/* A goal that has moved this far needs a new path. */
#define GOAL_DRIFT_M 0.5F
/* It is blocked while it makes less than this share of the speed that it tries for. */
#define JAM_SHARE 0.25F
#define WAYPOINT_REACH_M 0.25F
#define DOOR_PROBE_M 2.5F
#define AT_POINT_M 0.25F
#define LOOK_AROUND_DEG_S 80.0F
/* It has reached what it came to look at from this far. */
#define INSPECT_M 1.2F

float creature_speed(const Entity *creature, CreatureStats stats, Pace pace)
{
    const float top = creature->mind.top_speed >= 0 ? creature->mind.top_speed : stats.run_speed;
    return pace == PACE_RUN ? top : minf(stats.walk_speed, top);
}

void creature_turn(Entity *creature, CreatureStats stats, float heading_deg)
{
    creature->facing_deg =
        angle_turn_toward(creature->facing_deg, heading_deg, stats.turn_rate_deg_s / TICK_HZ);
}

void creature_face(Entity *creature, CreatureStats stats, Vec2 place)
{
    if (!vec2_equal(place, creature->position)) {
        creature_turn(creature, stats, vec2_angle(vec2_sub(place, creature->position)));
    }
}

/* It goes only the way that it faces. Returns the velocity that it tried for. */
static Vec2 steer(World *world, Entity *creature, CreatureStats stats, Vec2 desired)
{
    const Vec2 velocity =
        steering_limit_turn(&creature->facing_deg, desired, stats.turn_rate_deg_s / TICK_HZ);
    bodies_slide(world, creature, vec2_scale(velocity, TICK_S));
    return velocity;
}

static void plan(World *world, Entity *creature, Vec2 goal)
{
    Navigation *navigation = &creature->mind.navigation;
    const Circle body = entity_circle(creature);
    PathResult result = PATH_FOUND;
    const Terrain *ground = terrain_for_planning(world->terrain);
    if (terrain_can_walk(ground, body, goal)) {
        navigation->path = (Path){.points = {goal}, .count = 1};
    } else {
        const PathRequest request = {.body = body, .goal = goal};
        result = pathfinder_find(world->pathfinder, ground, request, &navigation->path);
    }
    if (result != PATH_DEFERRED) {
        navigation->goal = goal;
        navigation->dead_end = result != PATH_PARTIAL;
        navigation->plan_wait_ticks = REPLAN_TICKS;
    }
}

/* Two bodies can block a doorway for ever. One that gets nowhere slips through, and plans anew. */
static void watch_for_jam(Entity *creature, Vec2 attempted)
{
    Navigation *navigation = &creature->mind.navigation;
    const bool blocked =
        vec2_dot(creature->velocity, attempted) < JAM_SHARE * vec2_length_squared(attempted);
    navigation->jam_ticks = max_int(navigation->jam_ticks + (blocked ? 1 : -1), 0);
    if (navigation->jam_ticks >= JAM_TICKS) {
        creature->squeeze_ticks = SQUEEZE_TICKS;
        *navigation = (Navigation){0};
    }
}

/* Asked only of one that has been held up, which spares the rest a ray on every tick. */
static void open_door_ahead(World *world, Entity *creature, Vec2 heading)
{
    const Vec2 end = vec2_add_scaled(creature->position, vec2_normalize(heading), DOOR_PROBE_M);
    const TerrainHit hit = terrain_ray(world->terrain, creature->position, end, RAY_WALK);
    Entity *door = hit.hit && hit.is_obstacle ? entity_find(world, hit.tag) : NULL;
    if (door != NULL && kind_has(door->kind, TRAIT_OPENS) && !(door->flags & ENTITY_LOCKED)) {
        world->kind_rules[door->kind]->use(world, door, creature, true);
        creature->mind.navigation.jam_ticks = 0;
    }
}

bool creature_go(World *world, Entity *creature, CreatureStats stats, Destination to)
{
    const float speed = creature_speed(creature, stats, to.pace);
    const bool is_near = vec2_within(creature->position, to.goal, to.near_m) &&
                         !terrain_ray(world->terrain, creature->position, to.goal, RAY_SIGHT).hit;
    if (is_near || speed == 0) {
        if (!vec2_within(creature->position, to.goal, WAYPOINT_REACH_M)) {
            creature_face(creature, stats, to.goal);
        }
        return true;
    }
    Navigation *navigation = &creature->mind.navigation;
    navigation->plan_wait_ticks -= navigation->plan_wait_ticks > 0;
    path_advance(&navigation->path, creature->position, WAYPOINT_REACH_M);
    const bool same_goal = vec2_within(navigation->goal, to.goal, GOAL_DRIFT_M);
    const bool finished = path_is_finished(&navigation->path);
    if (same_goal && finished && navigation->dead_end) {
        /* Once only: by the next call it may have been pushed, or the way may have opened. */
        navigation->dead_end = false;
        return true;
    }
    if (finished ? !same_goal || navigation->plan_wait_ticks == 0
                 : !same_goal && navigation->plan_wait_ticks == 0) {
        plan(world, creature, to.goal);
    }
    const Vec2 desired = steering_follow_path(&navigation->path, creature->position, speed, TICK_S);
    const Vec2 before = creature->position;
    const Vec2 attempted = steer(world, creature, stats, desired);
    watch_for_jam(creature, attempted);
    if (!vec2_within(creature->position, vec2_add_scaled(before, attempted, TICK_S), 0.001F)) {
        open_door_ahead(world, creature, desired);
    }
    return false;
}

static int leg_count(Route route)
{
    return route.loops ? route.count : 2 * (route.count - 1);
}

/* Where a leg starts. Past the last point, an open route counts back down. */
static Vec2 leg_start(const World *world, Route route, int leg)
{
    leg = leg < leg_count(route) ? leg : leg % leg_count(route);
    const int point = leg < route.count ? leg : leg_count(route) - leg;
    return world->map->points[route.first + point];
}

static Vec2 next_route_point(const World *world, const Entity *creature)
{
    const Mind *mind = &creature->mind;
    return mind->route.count > 0 ? leg_start(world, mind->route, mind->route_leg + 1) : mind->post;
}

static void face_route(const World *world, Entity *creature)
{
    creature->facing_deg =
        vec2_angle(vec2_sub(next_route_point(world, creature), creature->position));
}

void creature_assign_route(const World *world, Entity *creature)
{
    const MapObject *object = &world->map->objects[creature->origin];
    if (object->route_count >= 2) {
        creature->mind.route =
            (Route){object->route_first, object->route_count, object->route_loops};
        creature->mind.awareness = awareness_make(true);
        face_route(world, creature);
    }
}

void creature_skip_ahead(const World *world, Entity *creature, float phase)
{
    const Route route = creature->mind.route;
    creature->mind.routine_phase = phase;
    if (route.count == 0) {
        return;
    }
    const float legs = phase * (float)leg_count(route);
    const int leg = min_int((int)legs, leg_count(route) - 1);
    Circle body = entity_circle(creature);
    body.centre = leg_start(world, route, leg);
    creature->mind.route_leg = leg;
    const Vec2 along = vec2_lerp(body.centre, next_route_point(world, creature), legs - (float)leg);
    if (terrain_can_walk(world->terrain, body, along)) {
        body.centre = along;
    }
    terrain_nearest_free(world->terrain, body, &creature->position);
    face_route(world, creature);
}

static bool patrol_return(World *world, Entity *creature, CreatureStats stats)
{
    const Destination to = {next_route_point(world, creature), AT_POINT_M, PACE_WALK};
    return creature_go(world, creature, stats, to);
}

/* One swing to each side during a pause, which ends where it began. */
static void look_to_each_side(Entity *creature)
{
    const Mind *mind = &creature->mind;
    if (mind->look_deg != 0) {
        const float turn_deg = 360 / (float)mind->pause_ticks;
        const float swing = angle_sin((float)(mind->wait_ticks - 1) * turn_deg) -
                            angle_sin((float)mind->wait_ticks * turn_deg);
        creature->facing_deg = angle_wrap(creature->facing_deg + swing * mind->look_deg);
    }
}

static void patrol_walk(World *world, Entity *creature, CreatureStats stats)
{
    Mind *mind = &creature->mind;
    const Route route = creature->mind.route;
    if (route.count == 0) {
        /* A nudge from a passer-by is not worth turning round for. */
        if (vec2_within(creature->position, mind->post, 1) ||
            patrol_return(world, creature, stats)) {
            creature_turn(creature, stats, mind->post_facing_deg);
        }
    } else if (mind->wait_ticks > 0) {
        look_to_each_side(creature);
        mind->wait_ticks--;
    } else if (patrol_return(world, creature, stats)) {
        mind->route_leg = (mind->route_leg + 1) % leg_count(route);
        mind->wait_ticks = mind->pause_ticks;
    }
}

static void set_cone(Entity *creature, CreatureStats stats)
{
    const Mind *mind = &creature->mind;
    creature->fov_deg = mind->own_fov_deg >= 0 ? mind->own_fov_deg : stats.fov_deg;
    creature->range_m = mind->own_range_m >= 0 ? mind->own_range_m : stats.range_m;
}

void creature_start(World *world, Entity *creature, const SpawnKeys *keys)
{
    const CreatureStats stats = kind_stats(creature->kind, &world->tuning);
    const Entity *hunted = keys->target[0] != '\0' ? entity_find_named(world, keys->target) : NULL;
    Mind *mind = &creature->mind;
    mind->awareness = awareness_make(false);
    mind->hunted = hunted != NULL && hunted != creature ? hunted->id : ENTITY_NONE;
    mind->post = creature->position;
    mind->post_facing_deg = creature->facing_deg;
    mind->wander_deg = creature->facing_deg;
    mind->pause_ticks = ticks_from_seconds((float)spawn_keys_get(keys, SPAWN_PAUSE, USUAL_PAUSE_S));
    mind->look_deg = (float)spawn_keys_get(keys, SPAWN_LOOK, 0);
    mind->top_speed = (float)spawn_keys_get(keys, SPAWN_SPEED, -1);
    mind->own_fov_deg = (float)spawn_keys_get(keys, SPAWN_FOV, -1);
    mind->own_range_m = (float)spawn_keys_get(keys, SPAWN_RANGE, -1);
    creature->marks |= spawn_keys_get(keys, SPAWN_FROZEN, 0) != 0 ? MARK_FROZEN : 0;
    creature->marks |= spawn_keys_get(keys, SPAWN_HARMLESS, 0) != 0 ? MARK_HARMLESS : 0;
    set_cone(creature, stats);
}

static AwarenessParameters parameters_from(const Tuning *tuning, const Mind *mind)
{
    const float slowness = (1 + mind->drowsiness) / tuning->world_difficulty;
    AwarenessParameters parameters = awareness_default_parameters();
    parameters.detect_near_s = tuning->awareness_near_time * slowness;
    parameters.detect_far_s = tuning->awareness_far_time * slowness;
    parameters.look_s *= 1 + 2 * mind->drowsiness;
    parameters.persist_s = tuning->awareness_chase_time;
    parameters.search_s = tuning->awareness_search_time;
    return parameters;
}

static void report(World *world, EventKind kind, const Entity *creature)
{
    const Entity *quarry = entity_find(world, creature->mind.quarry);
    Event event = event_at(kind, creature->position);
    event.actor = entity_party(creature);
    event.subject = quarry != NULL ? entity_party(quarry) : PARTY_NOBODY;
    world_emit(world, event);
}

bool creature_think(World *world, Entity *creature, CreatureStats stats, Decision *decision)
{
    Mind *mind = &creature->mind;
    set_cone(creature, stats);
    const AwarenessState before = mind->awareness.state;
    const AwarenessParameters parameters = parameters_from(&world->tuning, mind);
    *decision = awareness_step(&mind->awareness, &parameters, &mind->stimuli, TICK_S);
    mind->stimuli = (Stimuli){0};
    /* A chase may pass from one quarry to another without a break. */
    decision->spotted =
        decision->spotted || (decision->may_attack && mind->quarry != mind->last_spotted);

    const Entity *hunted = entity_find(world, mind->hunted);
    if (hunted != NULL) {
        awareness_hunt(&mind->awareness, hunted->position, hunted->velocity);
        *decision = (Decision){INTENT_PURSUE, .may_attack = mind->quarry == hunted->id};
    }
    if (decision->spotted) {
        mind->last_spotted = mind->quarry;
        report(world, EVENT_SPOTTED, creature);
        if (stats.call_m > 0) {
            senses_call(world, creature, stats.call_m);
        }
    } else if (mind->awareness.state == AWARENESS_SUSPICIOUS && before != AWARENESS_SUSPICIOUS) {
        report(world, EVENT_SUSPECTED, creature);
    }
    if (creature->marks & MARK_FROZEN) {
        /* It cannot go and look, so it gives up where it stands. */
        mind->stimuli.arrived = true;
        return false;
    }
    return true;
}

/* True once it is where the intent sends it. */
static bool follow(World *world, Entity *creature, CreatureStats stats, Intent intent)
{
    const Vec2 focus = creature->mind.awareness.focus;
    switch (intent) {
    case INTENT_STARE:
        creature_face(creature, stats, focus);
        return false;
    case INTENT_INVESTIGATE:
        return creature_go(world, creature, stats, (Destination){focus, INSPECT_M, PACE_WALK});
    case INTENT_PURSUE:
        return creature_go(world, creature, stats, (Destination){focus, INSPECT_M, PACE_RUN});
    case INTENT_LOOK_AROUND:
        creature_turn(creature, stats, creature->facing_deg + LOOK_AROUND_DEG_S * TICK_S);
        return true;
    case INTENT_GO_HOME:
        return patrol_return(world, creature, stats);
    default:
        patrol_walk(world, creature, stats);
        return true;
    }
}

void creature_follow_intent(World *world, Entity *creature, CreatureStats stats, Intent intent)
{
    creature->mind.stimuli.arrived = follow(world, creature, stats, intent);
}

bool creature_wind_up(Entity *creature, bool ready, float aim_s, float reload_s)
{
    Mind *mind = &creature->mind;
    mind->reload_ticks -= mind->reload_ticks > 0;
    if (creature->flags & ENTITY_AIMING) {
        if (--creature->action_ticks > 0) {
            return false;
        }
        creature->flags &= ~(unsigned)ENTITY_AIMING;
        mind->reload_ticks = ticks_from_seconds(reload_s);
        return true;
    }
    if (ready && mind->reload_ticks == 0 && !(creature->marks & MARK_HARMLESS)) {
        creature->flags |= ENTITY_AIMING;
        creature->action_ticks = max_int(ticks_from_seconds(aim_s), 1);
    }
    return false;
}

float creature_bearing_deg(const Entity *creature, Vec2 place)
{
    const float toward_deg = vec2_angle(vec2_sub(place, creature->position));
    return fabsf(angle_difference(creature->facing_deg, toward_deg));
}

void creature_start_sweep(World *world, Entity *creature, const SpawnKeys *keys)
{
    creature_start(world, creature, keys);
    /* A quarter of the way through a sweep, it faces the middle. */
    creature->mind.routine_phase = 0.25F;
}

void creature_sweep(Entity *creature, CreatureStats stats, float rate_deg_s, Intent intent)
{
    Mind *mind = &creature->mind;
    if (intent != INTENT_ROUTINE && intent != INTENT_GO_HOME) {
        creature_face(creature, stats, mind->awareness.focus);
        return;
    }
    if (stats.sweep_deg > 0) {
        const float advance = rate_deg_s * TICK_S / (2 * stats.sweep_deg);
        mind->routine_phase = fmodf(mind->routine_phase + minf(advance, 0.5F), 1);
    }
    const float across = 1 - fabsf(2 * mind->routine_phase - 1);
    creature_turn(creature, stats, mind->post_facing_deg + (across - 0.5F) * stats.sweep_deg);
}
