#include "protocol/session/prediction.h"

#include <math.h>

/* A correction fades to a third in this time, unless it is so large that it must be a teleport. */
#define SMOOTHING_S 0.08F
#define SMOOTHING_MAX_M 3.0F
/* Beyond a step: the body itself, a jostle, and being pushed out of a door that has shut. */
#define STEP_MARGIN_M 2.0F

const PredictedTick *prediction_at(const Prediction *prediction, Tick tick)
{
    const PredictedTick *predicted = &prediction->ticks[tick % PREDICTION_TICKS];
    bool made = predicted->tick == tick && tick != 0 && tick <= prediction->newest_tick;
    return made ? predicted : NULL;
}

static unsigned step_pawn(Prediction *prediction, Input input, Ground ground)
{
    prediction->position_before = pawn_position(&prediction->own.pawn);
    if (prediction->own.body == ENTITY_NONE) {
        return 0;
    }
    predicted_doors_apply(&prediction->doors, ground.terrain);
    const Circle reach = {prediction->position_before,
                          vec2_length(pawn_stride(&prediction->own.pawn, input, ground.tuning)) +
                              STEP_MARGIN_M};
    const Terrain *terrain = client_terrain_get_within(ground.terrain, reach);
    unsigned used = pawn_step(&prediction->own.pawn, input, ground.tuning, terrain);
    predicted_doors_step(&prediction->doors, &prediction->own.pawn, input, used, ground.tuning);
    predicted_colliders_jostle(&prediction->colliders, &prediction->own.pawn, terrain);
    return used;
}

/* Steps through the ticks after `from` up to `to`, with the inputs that were made for them. */
static void replay(Prediction *prediction, Tick from, Tick to, Ground ground)
{
    const PredictedTick *start = prediction_at(prediction, from);
    Input input = start != NULL ? start->input : (Input){0};
    for (Tick tick = from + 1; tick <= to; tick++) {
        const PredictedTick *predicted = prediction_at(prediction, tick);
        input = predicted != NULL ? predicted->input : input_repeated(input);
        step_pawn(prediction, input, ground);
    }
}

unsigned prediction_step(Prediction *prediction, Tick tick, Input input, float lead_ticks,
                         Ground ground)
{
    replay(prediction, prediction->newest_tick, tick - 1, ground);
    unsigned used = step_pawn(prediction, input, ground);
    prediction->newest_tick = tick;
    prediction->ticks[tick % PREDICTION_TICKS] = (PredictedTick){
        .tick = tick,
        .input = input,
        .lead_ticks = lead_ticks,
        .body = prediction->own.body,
        .first_position = pawn_position(&prediction->own.pawn),
    };
    return used;
}

bool prediction_measure(const Prediction *prediction, Tick tick, const OwnState *own,
                        float *error_m)
{
    const PredictedTick *predicted = prediction_at(prediction, tick);
    if (predicted == NULL || own->body == ENTITY_NONE || predicted->body != own->body) {
        return false;
    }
    *error_m = vec2_distance(predicted->first_position, pawn_position(&own->pawn));
    return true;
}

void prediction_confirm(Prediction *prediction, Tick tick, const OwnState *own,
                        const PredictedColliders *colliders, const PredictedDoors *doors,
                        Ground ground)
{
    bool same_life = own->body == prediction->own.body;
    Vec2 shown = vec2_add(pawn_position(&prediction->own.pawn), prediction->smoothing);
    Vec2 last_step = vec2_sub(pawn_position(&prediction->own.pawn), prediction->position_before);

    prediction->own = *own;
    prediction->colliders = *colliders;
    prediction->doors = *doors;
    prediction->confirmed_tick = tick;
    prediction->position_before = pawn_position(&own->pawn);
    if (tick > prediction->newest_tick) {
        prediction->newest_tick = tick;
    } else if (tick == prediction->newest_tick && same_life) {
        prediction->position_before = vec2_sub(prediction->position_before, last_step);
    }
    replay(prediction, tick, prediction->newest_tick, ground);

    Vec2 correction = vec2_sub(shown, pawn_position(&prediction->own.pawn));
    bool glides = same_life && vec2_length(correction) < SMOOTHING_MAX_M;
    prediction->smoothing = glides ? correction : vec2(0, 0);
}

void prediction_cut(Prediction *prediction, Tick tick)
{
    for (; prediction->newest_tick > tick; prediction->newest_tick--) {
        prediction->ticks[prediction->newest_tick % PREDICTION_TICKS].tick = 0;
    }
}

void prediction_fade_smoothing(Prediction *prediction, float elapsed_s)
{
    prediction->smoothing = vec2_scale(prediction->smoothing, expf(-elapsed_s / SMOOTHING_S));
}

Vec2 prediction_position(const Prediction *prediction, Moment input_time)
{
    float share = clampf(moment_since(input_time, prediction->newest_tick), 0, 1);
    Vec2 position =
        vec2_lerp(prediction->position_before, pawn_position(&prediction->own.pawn), share);
    return vec2_add(position, prediction->smoothing);
}
