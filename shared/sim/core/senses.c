#include "shared/sim/core/senses.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/game/light.h"
#include "shared/game/visibility.h"
#include "shared/physics/spatial_grid.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"
#include "shared/vision/perception.h"
#include "shared/vision/sight.h"

enum { SIGHT_BATCH_PAIRS = 1 << 16, FLASH_TICKS = 18 };

#define LIGHT_CELL_M 8.0F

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

    /* Of a dark map. They are indexed only on a tick on which someone needs light to be seen. */
    const Entity **lights;
    Vec2 *light_points;
    int light_count;
    float longest_light_m;
    SpatialGrid *light_grid;
    bool lights_are_indexed;
    int *found;
    uint8_t *is_lit; /* A CachedAnswer for each target. */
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
    senses->lights = NEW_ARRAY(const Entity *, capacity);
    senses->light_points = NEW_ARRAY(Vec2, capacity);
    senses->light_grid = spatial_grid_create(capacity, LIGHT_CELL_M);
    senses->found = NEW_ARRAY(int, capacity);
    senses->is_lit = NEW_ARRAY(uint8_t, capacity);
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
    free(senses->lights);
    free(senses->light_points);
    spatial_grid_destroy(senses->light_grid);
    free(senses->found);
    free(senses->is_lit);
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

static void index_lights(const World *world)
{
    Senses *senses = world->senses;
    senses->light_count = 0;
    senses->longest_light_m = 0;
    FOR_EACH_WITH (TRAIT_SHINES | TRAIT_CREATURE, light, world) {
        const bool thinks = kind_has(light->kind, TRAIT_CREATURE);
        if (light_is_on(light->kind, light->flags, thinks ? light->mind.awareness.state : 0)) {
            senses->lights[senses->light_count] = light;
            senses->light_points[senses->light_count++] = light->position;
            senses->longest_light_m = maxf(senses->longest_light_m, light->range_m);
        }
    }
    spatial_grid_build(senses->light_grid, senses->light_points, senses->light_count);
    memset(senses->is_lit, CACHED_NOTHING, (size_t)senses->query.target_count);
    senses->lights_are_indexed = true;
}

static bool is_lit(const World *world, int target)
{
    Senses *senses = world->senses;
    if (!senses->lights_are_indexed) {
        index_lights(world);
    }
    if (senses->is_lit[target] == CACHED_NOTHING) {
        const Vec2 place = senses->points[target];
        const int count = spatial_grid_query(senses->light_grid, place, senses->longest_light_m,
                                             senses->found, senses->light_count);
        bool lit = false;
        for (int i = 0; i < count && !lit; i++) {
            const Entity *light = senses->lights[senses->found[i]];
            lit = light_reaches(world->terrain, entity_cone(light), place);
        }
        senses->is_lit[target] = lit ? CACHED_YES : CACHED_NO;
    }
    return senses->is_lit[target] == CACHED_YES;
}

static void drop_pairs_in_the_dark(const World *world)
{
    Senses *senses = world->senses;
    int kept = 0;
    for (int i = 0; world->round.is_dark && i < senses->seen.count; i++) {
        const SightPair pair = senses->seen.pairs[i];
        if (light_is_needless(&world->tuning, senses->cones[pair.watcher],
                              senses->points[pair.target]) ||
            is_lit(world, pair.target)) {
            senses->seen.pairs[kept++] = pair;
        }
    }
    senses->seen.count = world->round.is_dark ? kept : senses->seen.count;
}

static void look_from(const World *world, int first_watcher)
{
    Senses *senses = world->senses;
    senses->seen =
        perception_resume(senses->perception, world->terrain, senses->query, first_watcher);
    senses->first_seeing = first_watcher;
    drop_pairs_in_the_dark(world);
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
    senses->lights_are_indexed = false;
    drop_pairs_in_the_dark(world);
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
