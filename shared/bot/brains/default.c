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
    navigation_run_to(mind, heist_goal(mind));
    const Sighting *hunter = mind_nearest(mind, combat_is_hunter);
    if (hunter != NULL) {
        combat_attack(mind, hunter);
    }
}

const Brain brain_default = {"plays every mode", think};
