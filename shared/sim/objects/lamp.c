/* Light. Creatures come to look at a lamp that goes out, and light it again if they can. */
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/senses.h"

enum { GLANCE_TICKS = 15 };

#define MISSED_WITHIN_M 12.0F
#define RELIT_WITHIN_M 1.6F

static void start(World *world, Entity *lamp, const SpawnKeys *keys)
{
    const CreatureStats stats = kind_stats(lamp->kind, &world->tuning);
    lamp->fov_deg = (float)spawn_keys_get(keys, SPAWN_FOV, stats.fov_deg);
    lamp->range_m = (float)spawn_keys_get(keys, SPAWN_RANGE, stats.range_m);
    lamp->flags = spawn_keys_get(keys, SPAWN_OFF, 0) != 0 ? ENTITY_OFF : 0;
    world->round.is_dark = true;
}

static void toggle(World *world, Entity *lamp)
{
    (void)world;
    if (lamp->health > 0) {
        lamp->flags ^= ENTITY_OFF;
        lamp->marks |= MARK_DISTURBED;
    }
}

static void use(World *world, Entity *lamp, Entity *user, bool fresh)
{
    if (fresh) {
        toggle(world, lamp);
        world_emit_use(world, user, lamp);
    }
}

static void smash(World *world, Entity *lamp, const DamageInfo *blow)
{
    lamp->flags |= ENTITY_OFF;
    lamp->marks |= MARK_DISTURBED;
    combat_report_break(world, blow, lamp);
}

static void step(World *world, Entity *lamp)
{
    if (lamp->marks & MARK_DISTURBED) {
        lamp->marks &= ~(unsigned)MARK_DISTURBED;
        senses_draw_eyes(world, lamp, MISSED_WITHIN_M, false);
    }
    if (!(lamp->flags & ENTITY_OFF) || lamp->health <= 0 || lamp->circuit != 0 ||
        world->tick % GLANCE_TICKS != 0) {
        return;
    }
    Nearby nearby;
    bodies_near(world, lamp->position, RELIT_WITHIN_M, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        const Entity *creature = nearby.bodies[i];
        if (kind_info(creature->kind)->has_torch &&
            creature->mind.awareness.state == AWARENESS_SUSPICIOUS) {
            lamp->flags &= ~(unsigned)ENTITY_OFF;
            world_emit_use(world, creature, lamp);
            return;
        }
    }
}

const KindRules kind_lamp = {
    .start = start,
    .step = step,
    .die = smash,
    .use = use,
    .toggle = toggle,
};

static void fade(World *world, Entity *flash)
{
    if (entity_timer_expires(flash)) {
        entity_remove(world, flash);
    }
}

const KindRules kind_flash = {.step = fade};
