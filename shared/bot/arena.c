#include "shared/bot/arena.h"

#include <stddef.h>

#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

static bool is_foe(const Mind *mind, const Sighting *sighting)
{
    return combat_is_rival(mind, sighting) || combat_is_hunter(mind, sighting);
}

void arena_play(Mind *mind)
{
    bool armed = !(mind->view->own.pawn.flags & PAWN_UNARMED);
    const Sighting *foe = armed ? mind_nearest(mind, is_foe) : NULL;
    if (foe != NULL) {
        combat_fight(mind, foe);
    } else {
        navigation_run_to(mind, navigation_roam_goal(mind));
    }
    throwing_dodge(mind);
}
