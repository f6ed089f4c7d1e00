/* Patrols, and shoots at what it has detected after showing its aim. */
#include "shared/sim/creatures/journey.h"
#include "shared/sim/creatures/squad.h"
#include "shared/sim/objects/bolt.h"

/* It starts to aim once its quarry is this near to straight ahead. */
#define AIM_BEARING_DEG 30.0F

static Breed breed_of(const Tuning *tuning)
{
    return (Breed){.health = tuning->guard_health,
                   .fov_deg = tuning->guard_fov,
                   .range_m = tuning->guard_range,
                   .walk_speed = tuning->guard_walk_speed,
                   .run_speed = tuning->guard_run_speed,
                   .turn_rate_deg_s = tuning->guard_turn_rate,
                   .call_m = tuning->guard_call};
}

static void step(World *world, Entity *guard)
{
    const Tuning *tuning = &world->tuning;
    const Breed breed = breed_of(tuning);
    Decision decision;
    if (!creature_think(world, guard, breed, &decision)) {
        return;
    }
    const Vec2 focus = guard->mind.awareness.focus;
    const bool ready = decision.may_attack && creature_bearing_deg(guard, focus) < AIM_BEARING_DEG;
    if (creature_wind_up(guard, ready, tuning->guard_aim_time, tuning->guard_reload)) {
        bolt_fire_ahead(world, guard, tuning->guard_bolt_speed, tuning->guard_damage);
    }
    if (guard->flags & ENTITY_AIMING) {
        journey_face(guard, breed, focus);
    } else if (!squad_follow_intent(world, guard, breed, decision.intent)) {
        creature_follow_intent(world, guard, breed, decision.intent);
    }
}

const KindRules kind_guard = {
    .traits = CREATURE_TRAITS | TRAIT_JOSTLES | TRAIT_HEARS | TRAIT_STABBED_IF_CALM,
    .radius_m = 0.4F,
    .give = 0.5F,
    .breed = breed_of,
    .start = creature_start,
    .step = step,
};
