#include "shared/sim/creatures/creature.h"

#include "shared/sim/core/senses.h"
#include "shared/sim/creatures/journey.h"
#include "shared/sim/creatures/patrol.h"

#define LOOK_AROUND_DEG_S 80.0F
/* It has reached what it came to look at from this far. */
#define INSPECT_M 1.2F

static void open_eyes(Entity *creature, CreatureStats stats)
{
    const Mind *mind = &creature->mind;
    creature->fov_deg = mind->own_fov_deg >= 0 ? mind->own_fov_deg : stats.fov_deg;
    creature->range_m = mind->own_range_m >= 0 ? mind->own_range_m : stats.range_m;
}

void creature_start(World *world, Entity *creature, const SpawnKeys *keys)
{
    const CreatureStats stats = kind_stats(creature->kind, &world->tuning);
    const Entity *hunted = keys->target[0] != '\0' ? entity_find_named(world, keys->target) : NULL;
    Mind *mind = &creature->mind;
    mind->awareness = awareness_make(false);
    mind->hunted = hunted != NULL && hunted != creature ? hunted->id : ENTITY_NONE;
    mind->post = creature->position;
    mind->post_facing_deg = creature->facing_deg;
    mind->wander_deg = creature->facing_deg;
    mind->top_speed = (float)spawn_keys_get(keys, SPAWN_SPEED, -1);
    mind->own_fov_deg = (float)spawn_keys_get(keys, SPAWN_FOV, -1);
    mind->own_range_m = (float)spawn_keys_get(keys, SPAWN_RANGE, -1);
    creature->marks |= spawn_keys_get(keys, SPAWN_FROZEN, 0) != 0 ? MARK_FROZEN : 0;
    creature->marks |= spawn_keys_get(keys, SPAWN_HARMLESS, 0) != 0 ? MARK_HARMLESS : 0;
    open_eyes(creature, stats);
}

static AwarenessParameters parameters_from(const Tuning *tuning)
{
    AwarenessParameters parameters = awareness_default_parameters();
    parameters.detect_near_s = tuning->awareness_near_time;
    parameters.detect_far_s = tuning->awareness_far_time;
    parameters.persist_s = tuning->awareness_chase_time;
    parameters.search_s = tuning->awareness_search_time;
    return parameters;
}

static void report(World *world, EventKind kind, const Entity *creature)
{
    const Entity *quarry = entity_find(world, creature->mind.quarry);
    Event event = event_at(kind, creature->position);
    event.actor = entity_party(creature);
    event.subject = quarry != NULL ? entity_party(quarry) : PARTY_NOBODY;
    world_emit(world, event);
}

bool creature_think(World *world, Entity *creature, CreatureStats stats, Decision *decision)
{
    Mind *mind = &creature->mind;
    open_eyes(creature, stats);
    const AwarenessState before = mind->awareness.state;
    *decision =
        awareness_step(&mind->awareness, parameters_from(&world->tuning), mind->stimuli, TICK_S);
    mind->stimuli = (Stimuli){0};
    /* A chase may pass from one quarry to another without a break. */
    decision->spotted =
        decision->spotted || (decision->may_attack && mind->quarry != mind->last_spotted);

    const Entity *hunted = entity_find(world, mind->hunted);
    if (hunted != NULL) {
        awareness_hunt(&mind->awareness, hunted->position, hunted->velocity);
        *decision = (Decision){INTENT_PURSUE, .may_attack = mind->quarry == hunted->id};
    }
    if (decision->spotted) {
        mind->last_spotted = mind->quarry;
        report(world, EVENT_SPOTTED, creature);
        if (stats.call_m > 0) {
            senses_call(world, creature, stats.call_m);
        }
    } else if (mind->awareness.state == AWARENESS_SUSPICIOUS && before != AWARENESS_SUSPICIOUS) {
        report(world, EVENT_SUSPECTED, creature);
    }
    if (creature->marks & MARK_FROZEN) {
        /* It cannot go and look, so it gives up where it stands. */
        mind->stimuli.arrived = true;
        return false;
    }
    return true;
}

/* True once it is where the intent sends it. */
static bool follow(World *world, Entity *creature, CreatureStats stats, Intent intent)
{
    const Vec2 focus = creature->mind.awareness.focus;
    switch (intent) {
    case INTENT_STARE:
        journey_face(creature, stats, focus);
        return false;
    case INTENT_INVESTIGATE:
        return journey_go(world, creature, stats, (Trip){focus, INSPECT_M, PACE_WALK});
    case INTENT_PURSUE:
        return journey_go(world, creature, stats, (Trip){focus, INSPECT_M, PACE_RUN});
    case INTENT_LOOK_AROUND:
        journey_turn(creature, stats, creature->facing_deg + LOOK_AROUND_DEG_S * TICK_S);
        return true;
    case INTENT_GO_HOME:
        return patrol_return(world, creature, stats);
    default:
        patrol_walk(world, creature, stats);
        return true;
    }
}

void creature_follow_intent(World *world, Entity *creature, CreatureStats stats, Intent intent)
{
    creature->mind.stimuli.arrived = follow(world, creature, stats, intent);
}

bool creature_wind_up(Entity *creature, bool ready, float aim_s, float reload_s)
{
    Mind *mind = &creature->mind;
    mind->reload_ticks -= mind->reload_ticks > 0;
    if (creature->flags & ENTITY_AIMING) {
        if (--creature->action_ticks > 0) {
            return false;
        }
        creature->flags &= ~(unsigned)ENTITY_AIMING;
        mind->reload_ticks = ticks_from_seconds(reload_s);
        return true;
    }
    if (ready && mind->reload_ticks == 0 && !(creature->marks & MARK_HARMLESS)) {
        creature->flags |= ENTITY_AIMING;
        creature->action_ticks = max_int(ticks_from_seconds(aim_s), 1);
    }
    return false;
}

float creature_bearing_deg(const Entity *creature, Vec2 place)
{
    const float toward_deg = vec2_angle(vec2_sub(place, creature->position));
    return fabsf(angle_difference(creature->facing_deg, toward_deg));
}
