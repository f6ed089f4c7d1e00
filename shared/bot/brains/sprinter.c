/* A yardstick for stealth: it never sneaks, hides or fights. */
#include "shared/bot/heist.h"
#include "shared/bot/navigation.h"

static void think(Mind *mind)
{
    bool heist = mind->view->round.mode == MODE_HEIST;
    Task task = heist ? heist_task(mind) : (Task){.goal = navigation_roam_goal(mind)};
    if (!task.idle) {
        navigation_run_to(mind, task.goal);
    }
}

const Brain brain_sprinter = {"only runs, by the shortest way", think};
