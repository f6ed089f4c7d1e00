#include "shared/sim/core/senses.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/game/light.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"
#include "shared/vision/perception.h"
#include "shared/vision/sight.h"

enum { SIGHT_BATCH_PAIRS = 1 << 16, FLASH_TICKS = 18 };

/* Angles seldom change, so their sines and cosines are kept from the last tick. */
typedef struct {
    Cone *cones;
    struct ConeAngles {
        float fov_deg, facing_deg;
    } * angles;
} ConeList;

struct Senses {
    Perception *perception;
    ConeList eyes, lights;
    Entity **watchers;
    Entity **saw_before; /* Creatures that saw something on the last tick. */
    int saw_before_count;
    Vec2 *points;
    EntityId *targets;
    PerceptionQuery query;
    SightPairs seen;  /* The last batch, */
    int first_seeing; /* and the watcher that it starts at. */
};

static ConeList cone_list_create(int capacity)
{
    return (ConeList){NEW_ARRAY(Cone, capacity), NEW_ARRAY(struct ConeAngles, capacity)};
}

static void cone_list_destroy(ConeList *list)
{
    free(list->cones);
    free(list->angles);
}

Senses *senses_create(int capacity)
{
    Senses *senses = NEW(Senses);
    senses->perception = perception_create(capacity, SIGHT_BATCH_PAIRS);
    senses->eyes = cone_list_create(capacity);
    senses->lights = cone_list_create(capacity);
    senses->watchers = NEW_ARRAY(Entity *, capacity);
    senses->saw_before = NEW_ARRAY(Entity *, capacity);
    senses->points = NEW_ARRAY(Vec2, capacity);
    senses->targets = NEW_ARRAY(EntityId, capacity);
    return senses;
}

void senses_destroy(Senses *senses)
{
    perception_destroy(senses->perception);
    cone_list_destroy(&senses->eyes);
    cone_list_destroy(&senses->lights);
    free(senses->watchers);
    free(senses->saw_before);
    free(senses->points);
    free(senses->targets);
    free(senses);
}

static inline void aim_cone(const ConeList *list, int index, const Entity *entity)
{
    Cone *cone = &list->cones[index];
    struct ConeAngles *angles = &list->angles[index];
    if (angles->fov_deg != entity->fov_deg) {
        *cone = entity_cone(entity);
    } else if (angles->facing_deg != entity->facing_deg) {
        cone->facing = vec2_from_angle(1, entity->facing_deg);
    }
    *angles = (struct ConeAngles){entity->fov_deg, entity->facing_deg};
    cone->eye = entity->position;
    cone->range_m = entity->range_m;
}

static int gather_lights(const World *world)
{
    int count = 0;
    FOR_EACH_WITH (TRAIT_SHINES | TRAIT_CREATURE, light, world) {
        const bool thinks = kind_has(light->kind, TRAIT_CREATURE);
        if (light_is_on(light->kind, light->flags, thinks ? light->mind.awareness.state : 0)) {
            aim_cone(&world->senses->lights, count++, light);
        }
    }
    return count;
}

static PerceptionQuery gather(World *world)
{
    Senses *senses = world->senses;
    PerceptionQuery query = {.watchers = senses->eyes.cones,
                             .targets = senses->points,
                             .bush_reveal_m = world->tuning.world_bush_reveal,
                             .is_dark = world->round.is_dark,
                             .dark_sight = world->tuning.dark_sight,
                             .lights = senses->lights.cones,
                             .light_count = world->round.is_dark ? gather_lights(world) : 0};
    senses->saw_before_count = 0;
    FOR_EACH_WITH (TRAIT_CREATURE | TRAIT_VISIBLE, entity, world) {
        entity->flags &= ~(unsigned)ENTITY_LIT;
        if (entity->seen_count > 0 && kind_has(entity->kind, TRAIT_CREATURE)) {
            senses->saw_before[senses->saw_before_count++] = entity;
        }
        entity->seen_count = 0;
        if (entity->fov_deg > 0) {
            senses->watchers[query.watcher_count] = entity;
            aim_cone(&senses->eyes, query.watcher_count++, entity);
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
    const bool spared = entity->kind == KIND_PLAYER &&
                        (world->round.phase != PHASE_PLAY ||
                         (entity->flags & (ENTITY_DOWNED | ENTITY_PROTECTED | ENTITY_WARDEN)) != 0);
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

void senses_flash(World *world, Vec2 place, float radius_m)
{
    if (world->round.is_dark && entity_is_admitted(world, IMPORTANCE_LOW)) {
        Entity *flash = entity_spawn(world, &(Spawn){.kind = KIND_FLASH, .position = place});
        flash->fov_deg = 360;
        flash->range_m = radius_m;
        flash->timer_ticks = FLASH_TICKS;
    }
}

bool senses_draw_eyes(World *world, const Entity *thing, float radius_m, bool in_cone)
{
    Nearby nearby;
    bodies_near(world, thing->position, radius_m, &nearby);
    bool any = false;
    for (int i = 0; i < nearby.count; i++) {
        Entity *creature = nearby.bodies[i];
        if (kind_investigates(creature->kind) &&
            (!in_cone || cone_contains(entity_cone(creature), thing->position)) &&
            sight_is_clear(world->terrain, creature->position, thing->position)) {
            creature->mind.stimuli.heard = any = true;
            creature->mind.stimuli.heard_at = thing->position;
        }
    }
    return any;
}

static bool meets_door(const World *world, const Entity *source, Vec2 from, Vec2 to)
{
    const TerrainHit hit = terrain_ray(world->terrain, from, to, RAY_SIGHT);
    const Entity *thing = hit.hit && hit.is_obstacle ? entity_find(world, hit.tag) : NULL;
    return thing != NULL && thing != source && kind_has(thing->kind, TRAIT_OPENS);
}

static bool is_muffled(const World *world, const Entity *source, Vec2 ear, float radius_m)
{
    return !vec2_within(source->position, ear, radius_m / 2) &&
           (meets_door(world, source, source->position, ear) ||
            meets_door(world, source, ear, source->position));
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
        if (kind_has(listener->kind, TRAIT_HEARS) &&
            !is_muffled(world, source, listener->position, radius_m)) {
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
