/* Fixed and deaf. It sweeps a long, narrow cone, and leads a moving target. */
#include "shared/physics/ballistics.h"
#include "shared/sim/core/creature.h"
#include "shared/sim/objects/bolt.h"

static void start(World *world, Entity *turret, const SpawnKeys *keys)
{
    creature_start(world, turret, keys);
    /* A quarter of the way through a sweep, it faces the middle. */
    turret->mind.routine_phase = 0.25F;
}

/* Where its sweep has got to: there and back at an even pace. */
static float swept_heading_deg(const Tuning *tuning, Mind *mind)
{
    if (tuning->turret_sweep > 0) {
        const float advance = tuning->turret_sweep_rate * TICK_S / (2 * tuning->turret_sweep);
        mind->routine_phase = fmodf(mind->routine_phase + minf(advance, 0.5F), 1);
    }
    const float across = 1 - fabsf(2 * mind->routine_phase - 1);
    return mind->post_facing_deg + (across - 0.5F) * tuning->turret_sweep;
}

static void step(World *world, Entity *turret)
{
    const Tuning *tuning = &world->tuning;
    const CreatureStats stats = kind_stats(turret->kind, tuning);
    Decision decision;
    if (!creature_think(world, turret, stats, &decision)) {
        return;
    }
    const Awareness *awareness = &turret->mind.awareness;
    turret->mind.stimuli.arrived = true;
    if (decision.may_attack) {
        creature_face(turret, stats,
                      ballistics_lead(turret->position, tuning->turret_bolt_speed, awareness->focus,
                                      awareness->seen_velocity));
    } else if (decision.intent == INTENT_ROUTINE || decision.intent == INTENT_GO_HOME) {
        creature_turn(turret, stats, swept_heading_deg(tuning, &turret->mind));
    } else {
        creature_face(turret, stats, awareness->focus);
    }
    if (creature_wind_up(turret, decision.may_attack, tuning->turret_aim_time,
                         tuning->turret_reload)) {
        bolt_fire_ahead(world, turret, tuning->turret_bolt_speed, tuning->turret_damage);
    }
}

const KindRules kind_turret = {
    .start = start,
    .step = step,
};
