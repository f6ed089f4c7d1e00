/* A yardstick for stealth: it attacks every creature that it can see, and runs the rest of the
 * time. */
#include <stddef.h>

#include "shared/bot/arena.h"
#include "shared/bot/combat.h"
#include "shared/bot/heist.h"
#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

static void think(Pilot *pilot)
{
    const EntityView *creature = pilot_nearest(pilot, combat_is_creature);
    if (creature != NULL) {
        combat_fight(pilot, creature);
    } else if (pilot->view->round.mode == MODE_HEIST) {
        Task task = heist_task(pilot);
        if (!task.idle) {
            navigation_run_to(pilot, task.goal);
        }
    } else {
        arena_play(pilot);
    }
    throwing_dodge(pilot);
}

const Brain brain_killer = {"attacks every creature that it sees", think};
