/* A yardstick for stealth: it attacks every creature that it can see, and runs the rest of the
 * time. */
#include <stddef.h>

#include "shared/bot/bot.h"
#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/tasks.h"

static void think(Agent *agent)
{
    const EntityView *creature = agent_nearest(agent, combat_is_creature);
    if (creature != NULL) {
        combat_fight(agent, creature);
    } else if (agent_plays_for_deliveries(agent)) {
        Task task = task_choose(agent);
        if (!task.idle && !task_work(agent, task)) {
            navigation_run_to(agent, task.goal);
        }
    } else {
        combat_seek_and_fight(agent);
    }
    combat_dodge(agent);
}

const Brain brain_killer = {"attacks every creature that it sees", .think = think};
