#include "shared/sim/core/senses.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/event_log.h"
#include "shared/vision/perception.h"

enum { SIGHT_BATCH_PAIRS = 1 << 16 };

struct Senses {
    Perception *perception;
    Cone *cones;
    float *fovs_deg;
    Entity **watchers;
    Entity **saw_before; /* Creatures that saw something on the last tick. */
    int saw_before_count;
    Vec2 *points;
    EntityId *targets;
    PerceptionQuery query;
    SightPairs seen;  /* The last batch, */
    int first_seeing; /* and the watcher that it starts at. */
};

Senses *senses_create(int capacity)
{
    Senses *senses = NEW(Senses);
    senses->perception = perception_create(capacity, SIGHT_BATCH_PAIRS);
    senses->cones = NEW_ARRAY(Cone, capacity);
    senses->watchers = NEW_ARRAY(Entity *, capacity);
    senses->fovs_deg = NEW_ARRAY(float, capacity);
    senses->saw_before = NEW_ARRAY(Entity *, capacity);
    senses->points = NEW_ARRAY(Vec2, capacity);
    senses->targets = NEW_ARRAY(EntityId, capacity);
    return senses;
}

void senses_destroy(Senses *senses)
{
    perception_destroy(senses->perception);
    free(senses->cones);
    free(senses->watchers);
    free(senses->fovs_deg);
    free(senses->saw_before);
    free(senses->points);
    free(senses->targets);
    free(senses);
}

/* A field of view hardly ever changes, so its sine and cosine are kept from the last tick. */
static void aim_cone(Senses *senses, int index, Entity *watcher)
{
    Cone *cone = &senses->cones[index];
    if (senses->fovs_deg[index] != watcher->fov_deg) {
        senses->fovs_deg[index] = watcher->fov_deg;
        *cone = cone_make(watcher->position, 0, watcher->fov_deg, 0);
    }
    cone->eye = watcher->position;
    cone->facing = vec2_from_angle(1, watcher->facing_deg);
    cone->range_m = watcher->range_m;
    senses->watchers[index] = watcher;
}

static PerceptionQuery gather(World *world)
{
    Senses *senses = world->senses;
    PerceptionQuery query = {.watchers = senses->cones,
                             .targets = senses->points,
                             .bush_reveal_m = world->tuning.world_bush_reveal};
    senses->saw_before_count = 0;
    FOR_EACH_WITH (TRAIT_CREATURE | TRAIT_VISIBLE, entity, world) {
        entity->flags &= ~(unsigned)ENTITY_LIT;
        if (entity->seen_count > 0 && kind_has(entity->kind, TRAIT_CREATURE)) {
            senses->saw_before[senses->saw_before_count++] = entity;
        }
        entity->seen_count = 0;
        if (entity->fov_deg > 0) {
            aim_cone(senses, query.watcher_count++, entity);
        }
        if (kind_has(entity->kind, TRAIT_VISIBLE)) {
            senses->targets[query.target_count] = entity->id;
            senses->points[query.target_count++] = entity->position;
        }
    }
    return query;
}

static EntityId target_seen(const World *world, const Entity *watcher, int index)
{
    const Senses *senses = world->senses;
    return senses->targets[senses->seen.pairs[watcher->seen_first + index].target];
}

static void look_from(const World *world, int first_watcher)
{
    Senses *senses = world->senses;
    senses->seen =
        perception_resume(senses->perception, world->terrain, senses->query, first_watcher);
    senses->first_seeing = first_watcher;
}

int senses_seen(const World *world, const Entity *watcher, EntityId *ids, int capacity)
{
    Senses *senses = world->senses;
    if (watcher->seen_count == 0) {
        return 0;
    }
    int index = 0;
    while (senses->watchers[index] != watcher) {
        index++;
    }
    /* Only one batch is kept, so in a great crowd another is worked out again. */
    if (index < senses->first_seeing || index >= senses->seen.next_watcher) {
        look_from(world, index);
    }
    int count = 0;
    for (int i = 0; i < senses->seen.count && senses->seen.pairs[i].watcher <= index; i++) {
        if (senses->seen.pairs[i].watcher == index && count < capacity) {
            ids[count++] = senses->targets[senses->seen.pairs[i].target];
        }
    }
    return count;
}

bool senses_can_notice(const World *world, const Entity *entity)
{
    const bool spared =
        entity->kind == KIND_PLAYER && (world->round.phase != PHASE_PLAY ||
                                        (entity->flags & (ENTITY_DOWNED | ENTITY_PROTECTED)) != 0);
    return kind_has(entity->kind, TRAIT_QUARRY) && !spared;
}

/* It stays with the quarry that it has, and otherwise takes the nearest. */
static const Entity *choose_quarry(const World *world, const Entity *creature)
{
    const Entity *nearest = NULL;
    float nearest_m = INFINITY;
    for (int i = 0; i < creature->seen_count; i++) {
        const Entity *seen = entity_find(world, target_seen(world, creature, i));
        if (!senses_can_notice(world, seen)) {
            continue;
        }
        if (seen->id == creature->mind.quarry) {
            return seen;
        }
        const float distance_m = vec2_distance(creature->position, seen->position);
        if (distance_m < nearest_m) {
            nearest = seen;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

static void notice(const World *world, Entity *creature)
{
    const Entity *quarry = choose_quarry(world, creature);
    Stimuli *stimuli = &creature->mind.stimuli;
    creature->mind.quarry = quarry != NULL ? quarry->id : ENTITY_NONE;
    stimuli->seen = quarry != NULL;
    if (quarry != NULL) {
        stimuli->seen_at = quarry->position;
        stimuli->seen_velocity = quarry->velocity;
        stimuli->seen_range_fraction =
            vec2_distance(creature->position, quarry->position) / creature->range_m;
    }
}

static void take_in_batch(World *world)
{
    const Senses *senses = world->senses;
    for (int i = 0; i < senses->seen.count; i++) {
        const SightPair pair = senses->seen.pairs[i];
        Entity *watcher = senses->watchers[pair.watcher];
        if (watcher->seen_count++ == 0) {
            watcher->seen_first = i;
        }
        Entity *target = entity_find(world, senses->targets[pair.target]);
        if (!kind_has(target->kind, TRAIT_QUARRY)) {
            target->flags |= ENTITY_LIT;
        }
    }
    /* Most see nothing now and saw nothing before, and are not touched again. */
    for (int i = 0; i < senses->seen.count;) {
        Entity *watcher = senses->watchers[senses->seen.pairs[i].watcher];
        if (kind_has(watcher->kind, TRAIT_CREATURE)) {
            notice(world, watcher);
        }
        i += watcher->seen_count;
    }
}

void senses_look(World *world)
{
    Senses *senses = world->senses;
    senses->query = gather(world);
    senses->seen = perception_run(senses->perception, world->terrain, senses->query);
    senses->first_seeing = 0;
    take_in_batch(world);
    while (senses->seen.next_watcher < senses->query.watcher_count) {
        look_from(world, senses->seen.next_watcher);
        take_in_batch(world);
    }
    for (int i = 0; i < senses->saw_before_count; i++) {
        if (senses->saw_before[i]->seen_count == 0) {
            notice(world, senses->saw_before[i]);
        }
    }
}

void senses_noise(World *world, const Entity *source, float radius_m, WeaponId weapon)
{
    world_emit_by(world, EVENT_NOISE, source, weapon, radius_m);
    if (source->kind == KIND_PLAYER && !senses_can_notice(world, source)) {
        return;
    }
    Nearby nearby;
    bodies_near(world, source->position, radius_m, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        Entity *listener = nearby.bodies[i];
        if (kind_has(listener->kind, TRAIT_HEARS)) {
            listener->mind.stimuli.heard = true;
            listener->mind.stimuli.heard_at = source->position;
        }
    }
}

void senses_call(World *world, const Entity *caller, float radius_m)
{
    world_emit_by(world, EVENT_CALL, caller, WEAPON_NONE, radius_m);
    Nearby nearby;
    bodies_near(world, caller->position, radius_m, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        Entity *listener = nearby.bodies[i];
        if (listener != caller && kind_has(listener->kind, TRAIT_HEARS)) {
            listener->mind.stimuli.told = true;
            listener->mind.stimuli.told_at = caller->mind.awareness.focus;
        }
    }
}
