#include "shared/bot/stealth.h"

#include <stddef.h>

#include "shared/bot/navigation.h"

enum {
    DECISION_TICKS = 8,
    SIDESTEP_DIRECTIONS = 12
};

/* The risk that it accepts in order to go on: at first, and after PATIENCE_S of no progress. */
static const float DARING_LEAST = 0.05f;
static const float DARING_MOST = 2.5f;
static const float PATIENCE_S = 25;
static const float NOISE_RISK = 0.35f;
static const float SIDESTEP_RISK = 0.04f;
static const float NEW_GOAL_M = 3;

typedef struct {
    Move move;
    float risk;
} Option;

static float stalled_s(const Mind *mind)
{
    return (float)(mind->view->tick - mind->memory.prowl.progress_tick) * TICK_S;
}

/* From 0 to 1. It grows slowly at first. */
static float impatience(const Mind *mind)
{
    float share = minf(stalled_s(mind) / PATIENCE_S, 1);
    return share * share;
}

static float route_danger(const void *context, int x, int y)
{
    const Mind *mind = context;
    return (1 - impatience(mind)) * forecast_danger(&mind->memory.prowl.forecast, mind->view,
                                                    mind->position, tile_centre(x, y));
}

static float speed_of(const Mind *mind, bool sneaking)
{
    const Tuning *tuning = mind->view->tuning;
    float speed = mind_is_carrying(mind) ? tuning->player_carry_speed : tuning->player_run_speed;
    return sneaking ? minf(speed, tuning->player_sneak_speed) : speed;
}

static bool is_within_earshot(const Mind *mind, Vec2 place)
{
    return forecast_would_hear(&mind->memory.prowl.forecast, place,
                               mind->view->tuning->player_step_noise);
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

/* Plays the move out against the forecast. */
static Option weigh(const Mind *mind, Move move, const Watcher **worst)
{
    Path path = mind->memory.route.path;
    if (!move.onward) {
        float reach_m = speed_of(mind, !move.noisy) * FORECAST_STEP_S * FORECAST_STEPS / 2;
        Vec2 end = vec2_add_scaled(mind->position, move.direction, reach_m);
        TerrainHit hit = terrain_ray(mind->view->terrain, mind->position, end, RAY_WALK);
        reach_m = maxf(reach_m * hit.fraction - (hit.hit ? PLAYER_RADIUS_M : 0), 0);
        path = (Path){{vec2_add_scaled(mind->position, move.direction, reach_m)}, .count = 1};
    }
    Vec2 places[FORECAST_STEPS];
    Vec2 place = mind->position;
    for (int step = 0; step < FORECAST_STEPS; step++) {
        bool sneaking = !move.noisy && is_within_earshot(mind, place);
        place = advance_along(&path, place, speed_of(mind, sneaking) * FORECAST_STEP_S);
        places[step] = place;
    }
    float risk = forecast_risk(&mind->memory.prowl.forecast, mind->view, places, worst);
    return (Option){move, risk + (move.noisy ? NOISE_RISK : 0)};
}

static void keep_safer(Option *best, Option option, float handicap)
{
    option.risk += handicap;
    if (option.risk < best->risk) {
        *best = option;
    }
}

static Option best_evasion(const Mind *mind)
{
    Option best = weigh(mind, (Move){0}, NULL);
    Vec2 last_direction = mind->memory.prowl.move.direction;
    for (int i = 0; i < 2 * SIDESTEP_DIRECTIONS && best.risk > SIDESTEP_RISK / 2; i++) {
        Move move = {.direction = vec2_from_angle(1, (float)i * 360 / SIDESTEP_DIRECTIONS),
                     .noisy = i >= SIDESTEP_DIRECTIONS};
        if (move.noisy && best.risk <= NOISE_RISK) {
            break;
        }
        /* Keeping to the last direction stops it from dithering between two that are as good. */
        float handicap = SIDESTEP_RISK * (1 - 0.4f * vec2_dot(move.direction, last_direction));
        keep_safer(&best, weigh(mind, move, NULL), handicap);
    }
    return best;
}

static Move choose_move(Mind *mind)
{
    const Watcher *blocker;
    Option onward = weigh(mind, (Move){.onward = true}, &blocker);
    if (onward.risk > NOISE_RISK) {
        keep_safer(&onward, weigh(mind, (Move){.onward = true, .noisy = true}, NULL), 0);
    }
    float daring = lerpf(DARING_LEAST, DARING_MOST, impatience(mind));
    if (blocker != NULL) {
        mind->memory.prowl.blocker = blocker->id;
    }
    if (onward.risk <= daring) {
        return onward.move;
    }
    Option evasion = best_evasion(mind);
    return onward.risk - daring <= evasion.risk ? onward.move : evasion.move;
}

static bool refresh_forecast(Mind *mind)
{
    Forecast *forecast = &mind->memory.prowl.forecast;
    bool due = forecast->tick == 0 || mind_is_due(mind, forecast->tick + DECISION_TICKS);
    if (due) {
        forecast_update(forecast, mind->view, mind->position);
    }
    return due;
}

static void note_progress(Mind *mind, Vec2 goal)
{
    Prowl *prowl = &mind->memory.prowl;
    float remaining_m = path_remaining_m(&mind->memory.route.path, mind->position);
    if (!vec2_within(goal, prowl->goal, NEW_GOAL_M) || remaining_m < prowl->least_remaining_m - 1 ||
        remaining_m == 0) {
        prowl->goal = goal;
        prowl->least_remaining_m = remaining_m;
        prowl->progress_tick = mind->view->tick;
        prowl->blocker = ENTITY_NONE;
    }
}

static void make_move(Mind *mind, Vec2 heading)
{
    Move move = mind->memory.prowl.move;
    navigation_walk(mind, move.onward ? heading : move.direction);
    if (!move.noisy && is_within_earshot(mind, mind->position)) {
        mind_press(mind, BUTTON_SNEAK);
    }
}

void stealth_move_to(Mind *mind, Vec2 goal)
{
    bool deciding = refresh_forecast(mind);
    Vec2 heading = navigation_heading(mind, goal, route_danger);
    if (vec2_within(goal, mind->memory.route.goal, NEW_GOAL_M)) {
        note_progress(mind, goal);
    }
    if (deciding) {
        mind->memory.prowl.move = choose_move(mind);
    }
    make_move(mind, heading);
}

void stealth_lie_low(Mind *mind)
{
    if (refresh_forecast(mind)) {
        mind->memory.prowl.move = best_evasion(mind).move;
    }
    mind->memory.prowl.progress_tick = mind->view->tick;
    make_move(mind, vec2(0, 0));
}

const Sighting *stealth_blocker(const Mind *mind, float for_s)
{
    return stalled_s(mind) >= for_s ? view_find(mind->view, mind->memory.prowl.blocker) : NULL;
}
