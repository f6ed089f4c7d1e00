/* A yardstick for stealth: it never sneaks, hides, fights or stops to revive. */
#include "shared/bot/bot.h"
#include "shared/bot/navigation.h"
#include "shared/bot/tasks.h"

static void think(Agent *agent)
{
    bool delivers = agent_plays_for_deliveries(agent);
    Task task = delivers ? task_for_treasure(agent) : (Task){.goal = navigation_roam_goal(agent)};
    if (!task.idle && !task_work(agent, task)) {
        navigation_run_to(agent, task.goal);
    }
}

const Brain brain_sprinter = {"only runs, by the shortest way", .think = think};
