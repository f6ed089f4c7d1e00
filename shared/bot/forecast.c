#include "shared/bot/forecast.h"

#include <stddef.h>

#include "shared/game/light.h"
#include "shared/vision/sight.h"

static const float RANGE_MARGIN_M = 0.5F;
static const float FOV_MARGIN_DEG = 22;
/* A walker's turn is a corner, and soon over. A slower one is a sweep, and goes on. */
static const float SWEEP_RATE_MAX_DEG_S = 100;
static const float CORNER_S = 0.4F;
/* A runner circles at about this rate, so what turns faster keeps the bot in sight. */
static const float CIRCLING_DEG_S = 120;

/* What each metre costs a route, on top of its length. */
static const float DANGER_IN_EARSHOT = 0.7F;
static const float DANGER_AT_ARMS_LENGTH = 4;
static const float DANGER_IN_PASSING_CONE = 4;
static const float DANGER_IN_FIXED_CONE = 8;
static const float DANGER_NEAR_FOCUS = 3;
static const float ARMS_LENGTH_M = 2;
static const float NEAR_FOCUS_M = 5;

static float margin_beyond_sight(Vec2 position, Vec2 eye, float range_m)
{
    return vec2_distance(position, eye) - range_m;
}

/* The creatures whose sight comes nearest, nearest first. */
static int choose_watchers(const View *view, Vec2 position, const EntityView **chosen)
{
    float margins[FORECAST_WATCHERS_MAX];
    int count = 0;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *creature = &view->entities[i];
        if (!(kind_is_creature(creature->kind) && creature->range_m > 0) &&
            !(creature->flags & ENTITY_WARDEN)) {
            continue;
        }
        float margin = margin_beyond_sight(position, creature->position, creature->range_m);
        if (count == FORECAST_WATCHERS_MAX && margin >= margins[count - 1]) {
            continue;
        }
        count = min_int(count + 1, FORECAST_WATCHERS_MAX);
        int slot = count - 1;
        for (; slot > 0 && margins[slot - 1] > margin; slot--) {
            margins[slot] = margins[slot - 1];
            chosen[slot] = chosen[slot - 1];
        }
        margins[slot] = margin;
        chosen[slot] = creature;
    }
    return count;
}

static float turn_rate_deg_s(const Forecast *before, const View *view, const EntityView *creature)
{
    for (int i = 0; i < before->count && view->tick > before->tick; i++) {
        if (before->watchers[i].id == creature->id) {
            float turn_deg = angle_difference(before->watchers[i].facing_deg, creature->facing_deg);
            return turn_deg / ((float)(view->tick - before->tick) * TICK_S);
        }
    }
    return 0;
}

static Watcher predict(const View *view, const EntityView *creature, float turn_deg_s)
{
    Watcher watcher = {
        .id = creature->id,
        .kind = creature->kind,
        .position = creature->position,
        .facing_deg = creature->facing_deg,
        .suspicion = creature->suspicion,
        .is_fixed = creature->state == AWARENESS_IDLE && kind_is_creature(creature->kind) &&
                    !kind_sweeps(creature->kind),
        .has_focus = (creature->flags & ENTITY_HAS_FOCUS) != 0,
        .focus = creature->focus,
    };
    const float horizon_s = FORECAST_STEPS * FORECAST_STEP_S;
    Vec2 end = vec2_add_scaled(creature->position, creature->velocity, horizon_s);
    float walking_s =
        0.9F * horizon_s * terrain_ray(view->terrain, creature->position, end, RAY_WALK).fraction;
    float turning_s = fabsf(turn_deg_s) > SWEEP_RATE_MAX_DEG_S ? CORNER_S : horizon_s;

    bool tracks = creature->subject_seat == view->seat && kind_is_hostile(creature->kind) &&
                  kind_turn_rate_deg_s(creature->kind, view->tuning) > CIRCLING_DEG_S;
    Cone cone = cone_make(creature->position, creature->facing_deg,
                          tracks ? 360 : creature->fov_deg + FOV_MARGIN_DEG,
                          creature->range_m + RANGE_MARGIN_M);
    for (int step = 0; step < FORECAST_STEPS; step++) {
        float time_s = (float)(step + 1) * FORECAST_STEP_S;
        cone.eye = vec2_add_scaled(creature->position, creature->velocity, minf(time_s, walking_s));
        cone.facing =
            vec2_from_angle(1, creature->facing_deg + turn_deg_s * minf(time_s, turning_s));
        watcher.cones[step] = cone;
    }
    return watcher;
}

void forecast_update(Forecast *forecast, const View *view, Vec2 position)
{
    const EntityView *chosen[FORECAST_WATCHERS_MAX];
    float turn_rates[FORECAST_WATCHERS_MAX];
    int count = choose_watchers(view, position, chosen);
    for (int i = 0; i < count; i++) {
        turn_rates[i] = turn_rate_deg_s(forecast, view, chosen[i]);
    }
    for (int i = 0; i < count; i++) {
        forecast->watchers[i] = predict(view, chosen[i], turn_rates[i]);
    }
    forecast->count = count;
    forecast->tick = view->tick;
}

static inline bool sees(const View *view, const Cone *cone, Vec2 place)
{
    return sight_sees(view->terrain, *cone, place,
                      view->tuning->world_bush_reveal + RANGE_MARGIN_M / 2) &&
           (!view->round.is_dark ||
            mode_info(view->round.mode)->sides == SIDES_THIEVES_AND_WARDENS ||
            light_is_needless(
                view->tuning, *cone,
                vec2_add_scaled(place, vec2_direction(place, cone->eye), RANGE_MARGIN_M)) ||
            view_is_lit(view, place));
}

static float risk_from(const Watcher *watcher, const View *view, const Vec2 *places)
{
    const Tuning *tuning = view->tuning;
    float risk = 0;
    for (int step = 0; step < FORECAST_STEPS; step++) {
        Cone cone = watcher->cones[step];
        if (sees(view, &cone, places[step])) {
            float detect_s = lerpf(tuning->awareness_near_time, tuning->awareness_far_time,
                                   vec2_distance(cone.eye, places[step]) / cone.range_m);
            /* What is further off is less sure, and leaves time to think again. */
            float certainty = 1 - 0.6F * (float)step / FORECAST_STEPS;
            risk += certainty * FORECAST_STEP_S / detect_s;
        }
    }
    return risk * (1 + 2 * watcher->suspicion);
}

float forecast_risk(const Forecast *forecast, const View *view, const Vec2 places[FORECAST_STEPS],
                    const Watcher **worst)
{
    const Watcher *to_blame = NULL;
    float total = 0;
    float greatest = 0;
    for (int i = 0; i < forecast->count; i++) {
        float risk = risk_from(&forecast->watchers[i], view, places);
        total += risk;
        if (risk > greatest) {
            greatest = risk;
            to_blame = &forecast->watchers[i];
        }
    }
    if (worst != NULL) {
        *worst = to_blame;
    }
    return total;
}

bool forecast_would_hear(const Forecast *forecast, Vec2 place, float radius_m)
{
    for (int i = 0; i < forecast->count; i++) {
        const Watcher *watcher = &forecast->watchers[i];
        if ((kind_hears(watcher->kind) || watcher->kind == KIND_PLAYER) &&
            vec2_within(watcher->cones[0].eye, place, radius_m + RANGE_MARGIN_M)) {
            return true;
        }
    }
    return false;
}

static float danger_from(const Watcher *watcher, const View *view, Vec2 place)
{
    Cone now = watcher->cones[0];
    Cone later = watcher->cones[FORECAST_STEPS - 1];
    float danger = 0;
    if (kind_investigates(watcher->kind)) {
        if (vec2_within(now.eye, place, view->tuning->player_step_noise)) {
            bool is_close = vec2_within(now.eye, place, ARMS_LENGTH_M);
            danger += is_close ? DANGER_AT_ARMS_LENGTH : DANGER_IN_EARSHOT;
        }
        if (watcher->has_focus && vec2_within(watcher->focus, place, NEAR_FOCUS_M)) {
            danger += DANGER_NEAR_FOCUS;
        }
    }
    if (sees(view, &now, place) || sees(view, &later, place)) {
        danger += watcher->is_fixed ? DANGER_IN_FIXED_CONE : DANGER_IN_PASSING_CONE;
    }
    return danger;
}

float forecast_danger(const Forecast *forecast, const View *view, Vec2 place)
{
    float danger = 0;
    for (int i = 0; i < forecast->count; i++) {
        const Watcher *watcher = &forecast->watchers[i];
        if (vec2_within(watcher->position, place, watcher->cones[0].range_m + NEAR_FOCUS_M)) {
            danger += danger_from(watcher, view, place);
        }
    }
    return danger;
}
