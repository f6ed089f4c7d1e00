#include "shared/bot/agent.h"

#include <stddef.h>

#include "shared/game/use.h"

static const float USE_AGAIN_S = 1.2F;

bool agent_is_teammate(const Agent *agent, const EntityView *entity)
{
    return entity->kind == KIND_PLAYER && entity->id != agent->view->own.body &&
           view_is_friendly(agent->view, entity);
}

const EntityView *agent_nearest(const Agent *agent, EntityFilter *filter)
{
    const EntityView *nearest = NULL;
    float nearest_squared = INFINITY;
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *entity = &agent->view->entities[i];
        float squared = vec2_distance_squared(agent->position, entity->position);
        if (squared < nearest_squared && entity->id != agent->view->own.body &&
            filter(agent, entity)) {
            nearest = entity;
            nearest_squared = squared;
        }
    }
    return nearest;
}

bool agent_weapon_is_ready(const Agent *agent, WeaponId weapon)
{
    WeaponState trial = agent->view->own.pawn.weapons[weapon];
    return !(agent->view->own.pawn.flags & PAWN_LACKS(weapon)) &&
           weapon_spend(weapon, &trial, agent->view->tuning);
}

WeaponId agent_weapon_for(const Agent *agent, BotUse use, float distance_m)
{
    WeaponId best = WEAPON_NONE;
    int best_merit = -1;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const WeaponInfo *info = weapon_info(weapon);
        if (info->bot_use != use) {
            continue;
        }
        bool reaches = agent_tuned(agent, info->reach_m) >= distance_m;
        int merit = reaches ? 1 + agent_weapon_is_ready(agent, weapon) : 0;
        if (merit > best_merit) {
            best = weapon;
            best_merit = merit;
        }
    }
    return best;
}

int agent_count_nearer(const Agent *agent, Vec2 place, unsigned busy_flags)
{
    float own_squared = vec2_distance_squared(agent->position, place);
    int count = 0;
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *other = &agent->view->entities[i];
        count += agent_is_teammate(agent, other) &&
                 !(other->flags & (busy_flags | ENTITY_DOWNED)) &&
                 vec2_distance_squared(other->position, place) < own_squared;
    }
    return count;
}

bool agent_use(Agent *agent, const EntityView *thing, bool hold)
{
    const Vec2 own = agent->position;
    const float facing_deg = vec2_angle(vec2_sub(thing->position, own));
    if (use_target(agent->view->entities, agent->view->entity_count, own, facing_deg) != thing) {
        return false;
    }
    input_set_aim(&agent->input, facing_deg);
    /* A second press before the first has shown would undo it. */
    if (hold || agent_is_due(agent, agent->memory.use_tick)) {
        agent->memory.use_tick = agent_tick_after(agent, hold ? 0 : USE_AGAIN_S);
        agent_press(agent, BUTTON_USE);
    }
    return true;
}
