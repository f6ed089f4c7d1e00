/* Entities at full precision. */
#include "shared/sim/core/senses.h"
#include "shared/sim/inspect.h"
#include "shared/vision/sight.h"

bool world_report(const World *world, int slot, EntityReport *report)
{
    const Entity *entity = &world->entities.slots[slot];
    if (entity->id == ENTITY_NONE || kind_has(entity->kind, TRAIT_SIGN)) {
        return false;
    }
    const bool flies = kind_has(entity->kind, TRAIT_FLIES);
    const bool creature = kind_has(entity->kind, TRAIT_CREATURE);
    *report = (EntityReport){
        .id = entity->id,
        .kind = entity->kind,
        .position = flies ? entity->missile.flight.position : vec3_lift(entity->position, 0),
        .velocity = flies ? entity->missile.flight.velocity : vec3_lift(entity->velocity, 0),
        .facing_deg = entity->facing_deg,
        .name = entity->name[0] != '\0' ? entity->name : NULL,
        .state = creature ? awareness_state_name(entity->mind.awareness.state) : NULL,
        .has_health = kind_has(entity->kind, TRAIT_HURTABLE),
        .health = entity->health,
        .has_eyes = creature || entity->kind == KIND_PLAYER,
        .seat = entity_party(entity).seat,
    };
    return true;
}

/* A player's all-round sight is not part of the batch, since no rule waits on it. */
static int player_sees(const World *world, const Entity *body, EntityId *ids, int capacity)
{
    const Cone cone = cone_make(body->position, 0, 360, world->tuning.player_sight);
    int count = 0;
    FOR_EACH_WITH (TRAIT_VISIBLE, other, world) {
        if (count < capacity && other != body &&
            sight_sees(world->terrain, cone, other->position, world->tuning.world_bush_reveal)) {
            ids[count++] = other->id;
        }
    }
    return count;
}

int world_sees(const World *world, int slot, EntityId *ids, int capacity)
{
    const Entity *watcher = &world->entities.slots[slot];
    if (watcher->id != ENTITY_NONE && watcher->kind == KIND_PLAYER) {
        return player_sees(world, watcher, ids, capacity);
    }
    return watcher->id != ENTITY_NONE ? senses_seen(world, watcher, ids, capacity) : 0;
}
