/* Patrols, and shoots at what it has detected after showing its aim. */
#include "shared/sim/core/squad.h"
#include "shared/sim/objects/bolt.h"

/* It starts to aim once its quarry is this near to straight ahead. */
#define AIM_BEARING_DEG 30.0F

static void step(World *world, Entity *guard)
{
    const Tuning *tuning = &world->tuning;
    const CreatureStats stats = kind_stats(guard->kind, tuning);
    Decision decision;
    if (!creature_think(world, guard, stats, &decision)) {
        return;
    }
    const Vec2 focus = guard->mind.awareness.focus;
    const bool ready = decision.may_attack && creature_bearing_deg(guard, focus) < AIM_BEARING_DEG;
    if (creature_wind_up(guard, ready, tuning->guard_aim_time, tuning->guard_reload)) {
        bolt_fire_ahead(world, guard, tuning->guard_bolt_speed, tuning->guard_damage);
    }
    if (guard->flags & ENTITY_AIMING) {
        creature_face(guard, stats, focus);
    } else if (!squad_follow_intent(world, guard, stats, decision.intent)) {
        creature_follow_intent(world, guard, stats, decision.intent);
    }
}

const KindRules kind_guard = {
    .start = creature_start,
    .step = step,
};
