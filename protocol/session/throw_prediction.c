/* Until the server's catches up, ours flies at this share of its real pace. */
#include "protocol/session/throw_prediction.h"

#include "shared/game/weapon_geometry.h"

#define PACE 0.7F
#define MERGE_TICKS 12.0F

/* With no twin this long after it was due, the server has refused the throw. */
#define TWIN_PATIENCE_TICKS 20.0F

void throw_prediction_note(ThrowPrediction *throws, const Prediction *prediction, unsigned used,
                           Ground ground)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if (!(used & BUTTON_WEAPON(weapon)) || !weapon_is_thrown(weapon) ||
            throws->count == PREDICTED_THROWS_MAX) {
            continue;
        }
        const Input input = prediction_at(prediction, prediction->newest_tick)->input;
        const Flight flight =
            throw_flight(weapon, pawn_position(&prediction->own.pawn), input, ground.tuning);
        /* Its slot is above any real one's, and apart from the bolts'. */
        const uint32_t number = throws->thrown_ever++;
        throws->throws[throws->count++] = (PredictedThrow){
            .id = (number + 1) << 16 | (ENTITY_SLOTS_MAX - 1 - number % PREDICTED_THROWS_MAX),
            .kind = weapon_info(weapon)->projectile,
            .tick = prediction->newest_tick,
            .after = flight,
            .steps = -1};
    }
}

bool throw_prediction_replaces(const ThrowPrediction *throws, const EntityView *entity)
{
    for (int i = 0; i < throws->count; i++) {
        if (throws->throws[i].twin == entity->id) {
            return true;
        }
    }
    return false;
}

static const EntityView *find_twin(const ThrowPrediction *throws, const PredictedThrow *thrown,
                                   const View *view)
{
    const EntityView *nearest = NULL;
    const Vec2 place = vec3_flat(thrown->after.position);
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *each = &view->entities[i];
        if (each->kind == thrown->kind && each->seat == view->seat &&
            !throw_prediction_replaces(throws, each) &&
            (nearest == NULL ||
             vec2_distance(each->position, place) < vec2_distance(nearest->position, place))) {
            nearest = each;
        }
    }
    return nearest;
}

static Vec3 place_at(PredictedThrow *thrown, const View *view, float age)
{
    const FlightForces forces = {.gravity = view->tuning->world_gravity, .wind = view->round.wind};
    for (; (float)(thrown->steps + 1) <= age; thrown->steps++) {
        thrown->before = thrown->after;
        flight_step(&thrown->after, view->terrain, forces, 1.0 / TICK_HZ);
    }
    return vec3_add_scaled(thrown->before.position,
                           vec3_sub(thrown->after.position, thrown->before.position),
                           maxf(age - (float)thrown->steps, 0));
}

/* False once it is over. */
static bool fly(ThrowPrediction *throws, PredictedThrow *thrown, const View *view,
                Moment input_time, Moment drawn, EntityView *out)
{
    /* The server's moves on the tick of its launch. */
    const float twins_age = moment_since(drawn, thrown->tick) + 1;
    const float own_age = PACE * maxf(moment_since(input_time, thrown->tick), 0);
    const EntityView *twin = thrown->twin != ENTITY_NONE ? view_find(view, thrown->twin)
                             : twins_age >= 1            ? find_twin(throws, thrown, view)
                                                         : NULL;
    if (twin == NULL && (thrown->twin != ENTITY_NONE || twins_age > TWIN_PATIENCE_TICKS)) {
        return false;
    }
    thrown->twin = twin != NULL ? twin->id : ENTITY_NONE;

    Vec3 place;
    if (twin == NULL || thrown->merged_age == 0) {
        place = place_at(thrown, view, maxf(own_age, twins_age));
        *out = (EntityView){.kind = thrown->kind,
                            .velocity = vec3_flat(thrown->after.velocity),
                            .vz = (float)thrown->after.velocity.z,
                            .seat = view->seat,
                            .subject_seat = SEAT_NONE};
        if (twin != NULL && twins_age >= own_age) {
            thrown->merged_age = twins_age;
            thrown->offset = vec3_sub(place, vec3_lift(twin->position, twin->z));
        }
    } else {
        *out = *twin;
        place = vec3_add_scaled(vec3_lift(twin->position, twin->z), thrown->offset,
                                clampf(1 - (twins_age - thrown->merged_age) / MERGE_TICKS, 0, 1));
    }
    out->id = thrown->id;
    out->position = vec3_flat(place);
    out->z = maxf((float)place.z, 0);
    return true;
}

int throw_prediction_fly(ThrowPrediction *throws, const View *view, Moment input_time, Moment drawn,
                         EntityView out[PREDICTED_THROWS_MAX])
{
    int flying = 0;
    for (int i = 0; i < throws->count; i++) {
        if (fly(throws, &throws->throws[i], view, input_time, drawn, &out[flying])) {
            throws->throws[flying++] = throws->throws[i];
        }
    }
    throws->count = flying;
    return flying;
}
