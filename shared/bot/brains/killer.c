#include <stddef.h>

#include "shared/bot/arena.h"
#include "shared/bot/combat.h"
#include "shared/bot/heist.h"
#include "shared/bot/navigation.h"

static void think(Mind *mind)
{
    if (mind->view->round.mode != MODE_HEIST) {
        arena_play(mind);
        return;
    }
    const Sighting *creature = mind_nearest(mind, combat_is_creature);
    if (creature != NULL) {
        combat_fight(mind, creature);
    } else {
        navigation_run_to(mind, heist_goal(mind));
    }
}

const Brain brain_killer = {"attacks every creature that it sees", think};
