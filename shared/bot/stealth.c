#include "shared/bot/stealth.h"

#include <stddef.h>

#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"

enum { DECISION_TICKS = 8, SIDESTEP_DIRECTIONS = 12, LURE_DIRECTIONS = 10 };

/* The risk that it accepts in order to go on: at first, and after PATIENCE_S of no progress. */
static const float RISK_LIMIT_LEAST = 0.05F;
static const float RISK_LIMIT_MOST = 2.5F;
static const float PATIENCE_S = 30;
static const float NOISE_RISK = 0.7F;
/* Weighs where a sidestep ends, so that it waits away from creatures. */
static const float RISK_PER_DANGER = 0.03F;
static const float SIDESTEP_RISK = 0.04F;
static const float NEW_GOAL_M = 3;
static const float LURE_AGAIN_S = 7;
static const float LURE_RETRY_S = 0.5F;
static const float LURE_CLEARANCE_M = 6;

typedef struct {
    StealthMove move;
    float risk;
} WeighedMove;

static float stalled_s(const Agent *agent)
{
    return (float)(agent->view->tick - agent->memory.stealth.progress_tick) * TICK_S;
}

/* From 0 to 1. It grows slowly at first. */
static float impatience(const Agent *agent)
{
    float share = minf(stalled_s(agent) / PATIENCE_S, 1);
    return share * share;
}

static float route_danger(const void *context, int x, int y)
{
    const Agent *agent = context;
    return (1 - impatience(agent)) *
           forecast_danger(&agent->memory.stealth.forecast, agent->view, tile_centre(x, y));
}

static float speed_of(const Agent *agent, bool sneaking)
{
    const Tuning *tuning = agent->view->tuning;
    float speed = agent_is_carrying(agent) ? tuning->player_carry_speed : tuning->player_run_speed;
    return sneaking ? minf(speed, tuning->player_sneak_speed) : speed;
}

static bool is_within_earshot(const Agent *agent, Vec2 place)
{
    return forecast_would_hear(&agent->memory.stealth.forecast, place,
                               agent->view->tuning->player_step_noise);
}

static Vec2 advance_along(Path *path, Vec2 place, float distance_m)
{
    for (; !path_is_finished(path); path->cursor++) {
        Vec2 waypoint = path->points[path->cursor];
        float leg_m = vec2_distance(place, waypoint);
        if (leg_m > distance_m) {
            return vec2_lerp(place, waypoint, distance_m / leg_m);
        }
        distance_m -= leg_m;
        place = waypoint;
    }
    return place;
}

/* Half of the forecast's time is spent getting there, and half standing. */
static Path sidestep_path(const Agent *agent, StealthMove move)
{
    float reach_m = speed_of(agent, !move.noisy) * FORECAST_STEP_S * FORECAST_STEPS / 2;
    Vec2 end = vec2_add_scaled(agent->position, move.direction, reach_m);
    TerrainHit hit = terrain_ray(agent->view->terrain, agent->position, end, RAY_WALK);
    reach_m = maxf(reach_m * hit.fraction - (hit.hit ? PLAYER_RADIUS_M : 0), 0);
    return (Path){{vec2_add_scaled(agent->position, move.direction, reach_m)}, .count = 1};
}

/* Plays the move out against the forecast. */
static WeighedMove weigh(const Agent *agent, StealthMove move, const Watcher **worst)
{
    Path path = move.onward ? agent->memory.route.path : sidestep_path(agent, move);
    Vec2 places[FORECAST_STEPS];
    Vec2 place = agent->position;
    for (int step = 0; step < FORECAST_STEPS; step++) {
        bool sneaking = !move.noisy && is_within_earshot(agent, place);
        place = advance_along(&path, place, speed_of(agent, sneaking) * FORECAST_STEP_S);
        places[step] = place;
    }
    const Forecast *forecast = &agent->memory.stealth.forecast;
    float risk = forecast_risk(forecast, agent->view, places, worst);
    if (!move.onward) {
        risk += RISK_PER_DANGER * forecast_danger(forecast, agent->view, place);
    }
    return (WeighedMove){move, risk + (move.noisy ? NOISE_RISK : 0)};
}

static void keep_safer(WeighedMove *best, WeighedMove option, float handicap)
{
    option.risk += handicap;
    if (option.risk < best->risk) {
        *best = option;
    }
}

static WeighedMove best_evasion(const Agent *agent)
{
    WeighedMove best = weigh(agent, (StealthMove){0}, NULL);
    Vec2 last_direction = agent->memory.stealth.move.direction;
    for (int i = 0; i < 2 * SIDESTEP_DIRECTIONS && best.risk > SIDESTEP_RISK / 2; i++) {
        StealthMove move = {.direction = vec2_from_angle(1, (float)i * 360 / SIDESTEP_DIRECTIONS),
                            .noisy = i >= SIDESTEP_DIRECTIONS};
        if (move.noisy && best.risk <= NOISE_RISK) {
            break;
        }
        /* Keeping to the last direction stops it from dithering between two that are as good. */
        float handicap = SIDESTEP_RISK * (1 - 0.4F * vec2_dot(move.direction, last_direction));
        keep_safer(&best, weigh(agent, move, NULL), handicap);
    }
    return best;
}

static StealthMove choose_move(Agent *agent)
{
    const Watcher *blocker;
    WeighedMove onward = weigh(agent, (StealthMove){.onward = true}, &blocker);
    if (onward.risk > NOISE_RISK) {
        keep_safer(&onward, weigh(agent, (StealthMove){.onward = true, .noisy = true}, NULL), 0);
    }
    float risk_limit = lerpf(RISK_LIMIT_LEAST, RISK_LIMIT_MOST, impatience(agent));
    if (blocker != NULL) {
        agent->memory.stealth.blocker = blocker->id;
    }
    if (onward.risk <= risk_limit) {
        return onward.move;
    }
    WeighedMove evasion = best_evasion(agent);
    return onward.risk - risk_limit <= evasion.risk ? onward.move : evasion.move;
}

static bool refresh_forecast(Agent *agent)
{
    Forecast *forecast = &agent->memory.stealth.forecast;
    bool due = forecast->tick == 0 || agent_is_due(agent, forecast->tick + DECISION_TICKS);
    if (due) {
        forecast_update(forecast, agent->view, agent->position);
    }
    return due;
}

static void note_progress(Agent *agent, Vec2 goal)
{
    StealthMemory *stealth = &agent->memory.stealth;
    float remaining_m = path_remaining_m(&agent->memory.route.path, agent->position);
    if (!vec2_within(goal, stealth->goal, NEW_GOAL_M) ||
        remaining_m < stealth->least_remaining_m - 1 || remaining_m == 0) {
        stealth->goal = goal;
        stealth->least_remaining_m = remaining_m;
        stealth->progress_tick = agent->view->tick;
        stealth->blocker = ENTITY_NONE;
    }
}

static void make_move(Agent *agent, Vec2 heading)
{
    StealthMove move = agent->memory.stealth.move;
    navigation_walk(agent, move.onward ? heading : move.direction);
    if (!move.noisy && is_within_earshot(agent, agent->position)) {
        agent_press(agent, BUTTON_SNEAK);
    }
}

void stealth_move_to(Agent *agent, Vec2 goal)
{
    bool deciding = refresh_forecast(agent);
    Vec2 heading = navigation_heading(agent, goal, route_danger);
    if (vec2_within(goal, agent->memory.route.goal, NEW_GOAL_M)) {
        note_progress(agent, goal);
    }
    if (deciding) {
        agent->memory.stealth.move = choose_move(agent);
    }
    make_move(agent, heading);
}

void stealth_lie_low(Agent *agent)
{
    if (refresh_forecast(agent)) {
        agent->memory.stealth.move = best_evasion(agent).move;
    }
    agent->memory.stealth.progress_tick = agent->view->tick;
    make_move(agent, vec2(0, 0));
}

const EntityView *stealth_blocker(const Agent *agent, float for_s)
{
    return stalled_s(agent) >= for_s ? view_find(agent->view, agent->memory.stealth.blocker) : NULL;
}

/* How far the spot is from every teammate, and from each waypoint of the route. */
static float clearance_of(const Agent *agent, Vec2 spot)
{
    const View *view = agent->view;
    const Path *path = &agent->memory.route.path;
    float clearance = agent_distance_to(agent, spot);
    for (int i = path->cursor; i < path->count; i++) {
        clearance = minf(clearance, vec2_distance(path->points[i], spot));
    }
    for (int i = 0; i < view->entity_count; i++) {
        if (agent_is_teammate(agent, &view->entities[i])) {
            clearance = minf(clearance, vec2_distance(view->entities[i].position, spot));
        }
    }
    return clearance;
}

bool stealth_lure(Agent *agent, const EntityView *creature)
{
    const View *view = agent->view;
    bool would_come = kind_investigates(creature->kind) && creature->state != AWARENESS_CHASE;
    if (!would_come || !agent_is_due(agent, agent->memory.lure_tick)) {
        return false;
    }
    WeaponId lure = agent_weapon_for(agent, BOT_USE_LURE, 0);
    float noise_m = agent_tuned(agent, weapon_info(lure)->effect_m);
    Vec2 best = creature->position;
    float best_clearance = 0;
    float first_deg = rng_range(&agent->rng, 0, 360);
    for (int i = 0; i < LURE_DIRECTIONS; i++) {
        Vec2 spot = vec2_mount(creature->position, first_deg + (float)i * 360 / LURE_DIRECTIONS,
                               vec2(0.8F * noise_m, 0));
        float clearance = clearance_of(agent, spot);
        if (clearance > best_clearance &&
            terrain_depth(view->terrain, (Circle){spot, 0.5F}, 0) == 0) {
            best = spot;
            best_clearance = clearance;
        }
    }
    bool thrown = best_clearance >= LURE_CLEARANCE_M && combat_lob(agent, lure, best);
    agent->memory.lure_tick = agent_tick_after(agent, thrown ? LURE_AGAIN_S : LURE_RETRY_S);
    return thrown;
}

/* The first weapon that kills from behind, or WEAPON_NONE. */
static WeaponId backstab_weapon(const Agent *agent)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (agent_tuned(agent, weapon_info(weapon)->back_arc_deg) > 0) {
            return weapon;
        }
    }
    return WEAPON_NONE;
}

static bool has_back_turned(const Agent *agent, const EntityView *victim)
{
    if (!kind_is_stabbed_if_calm(victim->kind) || victim->flags & ENTITY_IN_SQUAD ||
        awareness_is_alert(victim->state)) {
        return false;
    }
    float thrust_deg = vec2_angle(vec2_sub(victim->position, agent->position));
    return fabsf(angle_difference(victim->facing_deg, thrust_deg)) <
           0.4F * agent_tuned(agent, weapon_info(backstab_weapon(agent))->back_arc_deg);
}

bool stealth_backstab(Agent *agent, float within_m)
{
    const EntityView *victim = agent_nearest(agent, has_back_turned);
    return victim != NULL && stealth_backstab_this(agent, victim, within_m);
}

bool stealth_backstab_this(Agent *agent, const EntityView *victim, float within_m)
{
    if (!has_back_turned(agent, victim) || agent_distance_to(agent, victim->position) > within_m ||
        !terrain_can_walk(agent->view->terrain, agent_body(agent), victim->position)) {
        return false;
    }
    navigation_walk(agent, vec2_direction(agent->position, victim->position));
    agent_face(agent, victim->position);
    agent_press(agent, BUTTON_SNEAK);
    WeaponId weapon = backstab_weapon(agent);
    if (weapon != WEAPON_NONE && agent_distance_to(agent, victim->position) <
                                     agent_tuned(agent, weapon_info(weapon)->reach_m)) {
        agent_press(agent, BUTTON_WEAPON(weapon));
    }
    return true;
}
