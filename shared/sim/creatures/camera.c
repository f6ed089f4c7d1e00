/* It sweeps and never attacks, but its call brings every guard near. */
#include "shared/sim/core/combat.h"
#include "shared/sim/core/creature.h"
#include "shared/sim/core/senses.h"

static void blind(Entity *camera)
{
    camera->flags |= ENTITY_OFF;
    camera->fov_deg = camera->range_m = 0;
    camera->mind.awareness = awareness_make(false);
    camera->mind.quarry = camera->mind.last_spotted = ENTITY_NONE;
}

static void toggle(World *world, Entity *camera)
{
    (void)world;
    if (!(camera->flags & ENTITY_OFF)) {
        blind(camera);
    } else if (camera->health > 0) {
        camera->flags &= ~(unsigned)ENTITY_OFF;
        camera->mind.stimuli = (Stimuli){0};
    }
}

static void smash(World *world, Entity *camera, const DamageInfo *blow)
{
    blind(camera);
    camera->marks |= MARK_DISTURBED;
    combat_report_break(world, blow, camera);
}

static void step(World *world, Entity *camera)
{
    const CreatureStats stats = kind_stats(camera->kind, &world->tuning);
    if (camera->marks & MARK_DISTURBED) {
        camera->marks &= ~(unsigned)MARK_DISTURBED;
        senses_noise(world, camera, stats.call_m, WEAPON_NONE);
    }
    Decision decision;
    if (!(camera->flags & ENTITY_OFF) && creature_think(world, camera, stats, &decision)) {
        camera->mind.stimuli.arrived = true;
        creature_sweep(camera, stats, world->tuning.camera_sweep_rate, decision.intent);
    }
}

const KindRules kind_camera = {
    .start = creature_start_sweep,
    .step = step,
    .die = smash,
    .toggle = toggle,
};
