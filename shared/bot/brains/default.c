/* Plays every mode as it is meant to be played: by stealth in a heist, and to win in an arena. */
#include <stddef.h>

#include "shared/bot/bot.h"
#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/stealth.h"
#include "shared/bot/tasks.h"
#include "shared/game/light.h"

static const float LURE_AFTER_S = 1;
static const float BACKSTAB_M = 4.5F;
static const float FLEE_S = 2;

static void sneak(Agent *agent, Task task)
{
    if (task.idle) {
        stealth_lie_low(agent);
        return;
    }
    if (stealth_backstab(agent, BACKSTAB_M)) {
        return;
    }
    if (task_work(agent, task)) {
        return;
    }
    stealth_move_to(agent, task.goal);
    const EntityView *blocker = stealth_blocker(agent, LURE_AFTER_S);
    if (blocker != NULL) {
        stealth_lure(agent, blocker);
    }
}

static bool lights_it(const Agent *agent, const EntityView *warden)
{
    return (warden->flags & ENTITY_WARDEN) &&
           light_reaches(agent->view->terrain, entity_view_cone(warden), agent->position);
}

static bool is_in_torchlight(const Agent *agent)
{
    return mode_info(agent->view->round.mode)->sides == SIDES_THIEVES_AND_WARDENS &&
           agent_nearest(agent, lights_it) != NULL;
}

static void play_for_deliveries(Agent *agent)
{
    Task task = task_choose(agent);
    const EntityView *hunter = agent_nearest(agent, combat_is_hunter);
    if ((hunter != NULL && hunter->subject_seat == agent->view->seat) || is_in_torchlight(agent)) {
        agent->memory.flee_tick = agent_tick_after(agent, FLEE_S);
    }
    if (task.idle || agent_is_due(agent, agent->memory.flee_tick)) {
        sneak(agent, task);
    } else {
        navigation_run_to(agent, task.goal);
    }
    /* A kill in the open costs time, so it shoots only to save its life. */
    if (hunter != NULL && combat_threatens_life(agent->view, hunter, agent->view->seat)) {
        combat_attack(agent, hunter);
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

const Brain brain_default = {"sneaks in a heist, and fights in an arena", .think = think};

const Brain brain_windless = {"the same, but it aims a cannon as if in still air", think, true};
