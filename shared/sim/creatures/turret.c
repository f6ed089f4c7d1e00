/* Fixed and deaf. It sweeps a long, narrow cone, and leads a moving target. */
#include "shared/physics/ballistics.h"
#include "shared/sim/core/creature.h"
#include "shared/sim/objects/bolt.h"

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
    } else {
        creature_sweep(turret, stats, tuning->turret_sweep_rate, decision.intent);
    }
    if (creature_wind_up(turret, decision.may_attack, tuning->turret_aim_time,
                         tuning->turret_reload)) {
        bolt_fire_ahead(world, turret, tuning->turret_bolt_speed, tuning->turret_damage);
    }
}

const KindRules kind_turret = {
    .start = creature_start_sweep,
    .step = step,
};
