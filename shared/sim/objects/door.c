/* A wall that opens. Creatures shut it behind them, and come to look at one that was left open. */
#include "shared/game/use.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/combat.h"
#include "shared/sim/core/map_spawner.h"
#include "shared/sim/core/senses.h"

enum { GLANCE_TICKS = 15, SHUT_BEHIND_TICKS = 2 * TICK_HZ };

#define NOTICED_WITHIN_M 9.0F
#define PASSING_M 2.0F

static void start(World *world, Entity *door, const SpawnKeys *keys)
{
    (void)world;
    door->variant = door->circuit != 0 ? LOCK_SWITCH : (int)spawn_keys_get(keys, SPAWN_LOCK, 0);
    door->flags = (door->variant != LOCK_NONE ? ENTITY_LOCKED : 0) |
                  (spawn_keys_get(keys, SPAWN_OPEN, 0) != 0 ? ENTITY_OPEN : 0);
    /* One with a lock is of steel. */
    door->health = door->variant == LOCK_NONE ? door->health : 0;
}

static bool shut(World *world, Entity *door)
{
    const TurnedBox box = turned_box_make(door->position, door->size, door->facing_deg);
    Nearby nearby;
    bodies_near(world, door->position, vec2_length(door->size) / 2 + 1, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        if (kind_has(nearby.bodies[i]->kind, TRAIT_WALKS) &&
            door_is_blocked_by(box, entity_circle(nearby.bodies[i]))) {
            return false;
        }
    }
    door->flags &= ~(unsigned)ENTITY_OPEN;
    door->marks &= ~(unsigned)(MARK_DISTURBED | MARK_LEFT_OPEN);
    door->timer_ticks = TIMER_OFF;
    entity_refresh_terrain(world, door);
    map_spawner_free_projectiles(world);
    return true;
}

static void use(World *world, Entity *door, Entity *user, bool fresh)
{
    if (!fresh || door->action_ticks > 0 || (door->flags & ENTITY_LOCKED)) {
        return;
    }
    const bool sneaks = (user->flags & ENTITY_SNEAKING) != 0;
    if (door->flags & ENTITY_OPEN) {
        if (!shut(world, door)) {
            return;
        }
    } else if (user->kind == KIND_PLAYER) {
        door->action_ticks = door_opening_ticks(&world->tuning, sneaks);
        door->marks |= MARK_DISTURBED | MARK_LEFT_OPEN;
    } else {
        door->action_ticks = door_opening_ticks(&world->tuning, false);
        door->timer_ticks = SHUT_BEHIND_TICKS;
    }
    world_emit_use(world, user, door);
    if (user->kind == KIND_PLAYER && !sneaks) {
        senses_noise(world, user, world->tuning.door_noise, WEAPON_NONE);
    }
}

static void toggle(World *world, Entity *door)
{
    if (door->timer_ticks != TIMER_OFF) {
        door->timer_ticks = TIMER_OFF;
    } else if ((door->flags & ENTITY_OPEN) || door->action_ticks > 0) {
        door->timer_ticks = 1;
    } else {
        door->action_ticks = door_opening_ticks(&world->tuning, false);
    }
}

static bool has_creature_beside(World *world, const Entity *door)
{
    Nearby nearby;
    bodies_near(world, door->position, PASSING_M, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        if (kind_investigates(nearby.bodies[i]->kind)) {
            return true;
        }
    }
    return false;
}

static void draw_attention(World *world, Entity *door)
{
    if ((door->marks & MARK_DISTURBED) && world->round.phase == PHASE_PLAY &&
        senses_draw_eyes(world, door, NOTICED_WITHIN_M, true)) {
        door->marks &= ~(unsigned)MARK_DISTURBED;
    }
    if (door->timer_ticks == TIMER_OFF && has_creature_beside(world, door)) {
        door->timer_ticks = SHUT_BEHIND_TICKS;
    }
}

static void step(World *world, Entity *door)
{
    if (door->action_ticks > 0 && --door->action_ticks == 0) {
        door->flags |= ENTITY_OPEN;
        entity_refresh_terrain(world, door);
    }
    if (!(door->flags & ENTITY_OPEN)) {
        return;
    }
    if (entity_timer_expires(door) && !shut(world, door)) {
        door->timer_ticks = GLANCE_TICKS;
    } else if ((door->marks & MARK_LEFT_OPEN) && world->tick % GLANCE_TICKS == 0) {
        draw_attention(world, door);
    }
}

const KindRules kind_door = {
    .start = start,
    .step = step,
    .die = combat_shatter,
    .use = use,
    .toggle = toggle,
};

const KindRules kind_rampart = {.die = combat_shatter};
