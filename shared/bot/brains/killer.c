/* A yardstick for stealth: it attacks every creature that it can see, and runs the rest of the
 * time. */
#include <stddef.h>

#include "shared/bot/arena.h"
#include "shared/bot/combat.h"
#include "shared/bot/heist.h"
#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

static void think(Mind *mind)
{
    const Sighting *creature = mind_nearest(mind, combat_is_creature);
    if (creature != NULL) {
        combat_fight(mind, creature);
    } else if (mind->view->round.mode == MODE_HEIST) {
        Task task = heist_task(mind);
        if (!task.idle) {
            navigation_run_to(mind, task.goal);
        }
    } else {
        arena_play(mind);
    }
    throwing_dodge(mind);
}

const Brain brain_killer = {"attacks every creature that it sees", think};
