/* A yardstick for stealth: it never sneaks, hides or fights. */
#include "shared/bot/heist.h"
#include "shared/bot/navigation.h"

static void think(Mind *mind)
{
    bool heist = mind->view->round.mode == MODE_HEIST;
    navigation_run_to(mind, heist ? heist_goal(mind) : navigation_roam_goal(mind));
}

const Brain brain_sprinter = {"only runs, by the shortest way", think};
