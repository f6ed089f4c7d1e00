/* A yardstick for stealth: it never sneaks, hides, fights or stops to revive. */
#include "shared/bot/heist.h"
#include "shared/bot/navigation.h"

static void think(Pilot *pilot)
{
    bool heist = pilot->view->round.mode == MODE_HEIST;
    Task task = heist ? heist_treasure_task(pilot) : (Task){.goal = navigation_roam_goal(pilot)};
    if (!task.idle) {
        navigation_run_to(pilot, task.goal);
    }
}

const Brain brain_sprinter = {"only runs, by the shortest way", think};
