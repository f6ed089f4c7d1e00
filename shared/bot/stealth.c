#include "shared/bot/stealth.h"

#include <stddef.h>

#include "shared/bot/navigation.h"

enum { DECISION_TICKS = 8, SIDESTEP_DIRECTIONS = 12 };

/* The risk that it accepts in order to go on: at first, and after PATIENCE_S of no progress. */
static const float DARING_LEAST = 0.05F;
static const float DARING_MOST = 2.5F;
static const float PATIENCE_S = 30;
static const float NOISE_RISK = 0.7F;
/* Weighs where a sidestep ends, so that it waits away from guards. */
static const float RISK_PER_DANGER = 0.03F;
static const float SIDESTEP_RISK = 0.04F;
static const float NEW_GOAL_M = 3;

typedef struct {
    Move move;
    float risk;
} Option;

static float stalled_s(const Pilot *pilot)
{
    return (float)(pilot->view->tick - pilot->memory.prowl.progress_tick) * TICK_S;
}

/* From 0 to 1. It grows slowly at first. */
static float impatience(const Pilot *pilot)
{
    float share = minf(stalled_s(pilot) / PATIENCE_S, 1);
    return share * share;
}

static float route_danger(const void *context, int x, int y)
{
    const Pilot *pilot = context;
    return (1 - impatience(pilot)) *
           forecast_danger(&pilot->memory.prowl.forecast, pilot->view, tile_centre(x, y));
}

static float speed_of(const Pilot *pilot, bool sneaking)
{
    const Tuning *tuning = pilot->view->tuning;
    float speed = pilot_is_carrying(pilot) ? tuning->player_carry_speed : tuning->player_run_speed;
    return sneaking ? minf(speed, tuning->player_sneak_speed) : speed;
}

static bool is_within_earshot(const Pilot *pilot, Vec2 place)
{
    return forecast_would_hear(&pilot->memory.prowl.forecast, place,
                               pilot->view->tuning->player_step_noise);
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
static Path sidestep_path(const Pilot *pilot, Move move)
{
    float reach_m = speed_of(pilot, !move.noisy) * FORECAST_STEP_S * FORECAST_STEPS / 2;
    Vec2 end = vec2_add_scaled(pilot->position, move.direction, reach_m);
    TerrainHit hit = terrain_ray(pilot->view->terrain, pilot->position, end, RAY_WALK);
    reach_m = maxf(reach_m * hit.fraction - (hit.hit ? PLAYER_RADIUS_M : 0), 0);
    return (Path){{vec2_add_scaled(pilot->position, move.direction, reach_m)}, .count = 1};
}

/* Plays the move out against the forecast. */
static Option weigh(const Pilot *pilot, Move move, const Watcher **worst)
{
    Path path = move.onward ? pilot->memory.route.path : sidestep_path(pilot, move);
    Vec2 places[FORECAST_STEPS];
    Vec2 place = pilot->position;
    for (int step = 0; step < FORECAST_STEPS; step++) {
        bool sneaking = !move.noisy && is_within_earshot(pilot, place);
        place = advance_along(&path, place, speed_of(pilot, sneaking) * FORECAST_STEP_S);
        places[step] = place;
    }
    const Forecast *forecast = &pilot->memory.prowl.forecast;
    float risk = forecast_risk(forecast, pilot->view, places, worst);
    if (!move.onward) {
        risk += RISK_PER_DANGER * forecast_danger(forecast, pilot->view, place);
    }
    return (Option){move, risk + (move.noisy ? NOISE_RISK : 0)};
}

static void keep_safer(Option *best, Option option, float handicap)
{
    option.risk += handicap;
    if (option.risk < best->risk) {
        *best = option;
    }
}

static Option best_evasion(const Pilot *pilot)
{
    Option best = weigh(pilot, (Move){0}, NULL);
    Vec2 last_direction = pilot->memory.prowl.move.direction;
    for (int i = 0; i < 2 * SIDESTEP_DIRECTIONS && best.risk > SIDESTEP_RISK / 2; i++) {
        Move move = {.direction = vec2_from_angle(1, (float)i * 360 / SIDESTEP_DIRECTIONS),
                     .noisy = i >= SIDESTEP_DIRECTIONS};
        if (move.noisy && best.risk <= NOISE_RISK) {
            break;
        }
        /* Keeping to the last direction stops it from dithering between two that are as good. */
        float handicap = SIDESTEP_RISK * (1 - 0.4F * vec2_dot(move.direction, last_direction));
        keep_safer(&best, weigh(pilot, move, NULL), handicap);
    }
    return best;
}

static Move choose_move(Pilot *pilot)
{
    const Watcher *blocker;
    Option onward = weigh(pilot, (Move){.onward = true}, &blocker);
    if (onward.risk > NOISE_RISK) {
        keep_safer(&onward, weigh(pilot, (Move){.onward = true, .noisy = true}, NULL), 0);
    }
    float daring = lerpf(DARING_LEAST, DARING_MOST, impatience(pilot));
    if (blocker != NULL) {
        pilot->memory.prowl.blocker = blocker->id;
    }
    if (onward.risk <= daring) {
        return onward.move;
    }
    Option evasion = best_evasion(pilot);
    return onward.risk - daring <= evasion.risk ? onward.move : evasion.move;
}

static bool refresh_forecast(Pilot *pilot)
{
    Forecast *forecast = &pilot->memory.prowl.forecast;
    bool due = forecast->tick == 0 || pilot_is_due(pilot, forecast->tick + DECISION_TICKS);
    if (due) {
        forecast_update(forecast, pilot->view, pilot->position);
    }
    return due;
}

static void note_progress(Pilot *pilot, Vec2 goal)
{
    Prowl *prowl = &pilot->memory.prowl;
    float remaining_m = path_remaining_m(&pilot->memory.route.path, pilot->position);
    if (!vec2_within(goal, prowl->goal, NEW_GOAL_M) || remaining_m < prowl->least_remaining_m - 1 ||
        remaining_m == 0) {
        prowl->goal = goal;
        prowl->least_remaining_m = remaining_m;
        prowl->progress_tick = pilot->view->tick;
        prowl->blocker = ENTITY_NONE;
    }
}

static void make_move(Pilot *pilot, Vec2 heading)
{
    Move move = pilot->memory.prowl.move;
    navigation_walk(pilot, move.onward ? heading : move.direction);
    if (!move.noisy && is_within_earshot(pilot, pilot->position)) {
        pilot_press(pilot, BUTTON_SNEAK);
    }
}

void stealth_move_to(Pilot *pilot, Vec2 goal)
{
    bool deciding = refresh_forecast(pilot);
    Vec2 heading = navigation_heading(pilot, goal, route_danger);
    if (vec2_within(goal, pilot->memory.route.goal, NEW_GOAL_M)) {
        note_progress(pilot, goal);
    }
    if (deciding) {
        pilot->memory.prowl.move = choose_move(pilot);
    }
    make_move(pilot, heading);
}

void stealth_lie_low(Pilot *pilot)
{
    if (refresh_forecast(pilot)) {
        pilot->memory.prowl.move = best_evasion(pilot).move;
    }
    pilot->memory.prowl.progress_tick = pilot->view->tick;
    make_move(pilot, vec2(0, 0));
}

const EntityView *stealth_blocker(const Pilot *pilot, float for_s)
{
    return stalled_s(pilot) >= for_s ? view_find(pilot->view, pilot->memory.prowl.blocker) : NULL;
}
