/* Plays every mode as it is meant to be played: by stealth in a heist, and to win in an arena. */
#include <stddef.h>

#include "shared/bot/bot.h"
#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/stealth.h"
#include "shared/bot/tasks.h"

static const float LURE_AFTER_S = 1;
static const float BACKSTAB_M = 4.5F;
static const float FLEE_S = 2;
static const float CORNERED_HEALTH_SHARE = 0.45F;

static void sneak(Agent *agent, Task task)
{
    if (task.idle) {
        stealth_lie_low(agent);
        return;
    }
    /* A companion leaves the tricks to the person, whose plan they might spoil. */
    bool free_hand = task_leader(agent) == NULL;
    if (free_hand && stealth_backstab(agent, BACKSTAB_M)) {
        return;
    }
    stealth_move_to(agent, task.goal);
    const EntityView *blocker = stealth_blocker(agent, LURE_AFTER_S);
    if (free_hand && blocker != NULL) {
        stealth_lure(agent, blocker);
    }
}

/* Whether a hit or two would down the player in that seat. */
static bool is_cornered(const View *view, int seat)
{
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        if (body->kind == KIND_PLAYER && body->seat == seat) {
            return !(body->flags & ENTITY_DOWNED) &&
                   (float)body->health < CORNERED_HEALTH_SHARE * view->tuning->player_health;
        }
    }
    return false;
}

/* What strikes at arm's length is outrun, and what never comes after anyone stays behind. */
static bool shoots_in_pursuit(const View *view, const EntityView *hunter)
{
    return kind_investigates(hunter->kind) && kind_reach_m(hunter->kind, view->tuning) == 0;
}

static bool threatens_a_life(const Agent *agent, const EntityView *entity)
{
    return combat_is_hunter(agent, entity) && shoots_in_pursuit(agent->view, entity) &&
           is_cornered(agent->view, entity->subject_seat);
}

/* A kill in the open costs time, so it shoots only to save a life: its own, or as a companion,
 * that of anyone in the crew. */
static const EntityView *worth_shooting(const Agent *agent, const EntityView *hunter)
{
    const View *view = agent->view;
    if (task_leader(agent) != NULL) {
        return agent_nearest(agent, threatens_a_life);
    }
    return shoots_in_pursuit(view, hunter) && is_cornered(view, view->seat) ? hunter : NULL;
}

static void play_for_deliveries(Agent *agent)
{
    Task task = task_choose(agent);
    const EntityView *hunter = agent_nearest(agent, combat_is_hunter);
    if (hunter != NULL && hunter->subject_seat == agent->view->seat) {
        agent->memory.flee_tick = agent_tick_after(agent, FLEE_S);
    }
    if (task.idle || agent_is_due(agent, agent->memory.flee_tick)) {
        sneak(agent, task);
    } else {
        navigation_run_to(agent, task.goal);
    }
    const EntityView *foe = hunter != NULL ? worth_shooting(agent, hunter) : NULL;
    if (foe != NULL) {
        combat_attack(agent, foe);
    }
    combat_dodge(agent);
}

static void think(Agent *agent)
{
    if (agent_plays_for_deliveries(agent)) {
        play_for_deliveries(agent);
    } else {
        combat_seek_and_fight(agent);
    }
}

const Brain brain_default = {"sneaks in a heist, and fights in an arena", think};
