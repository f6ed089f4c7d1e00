/* A brain to copy: it roams, shoots at the nearest rival, and runs from grenades. */
#include <stddef.h>

#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

static void think(Mind *mind)
{
    /* Later calls overrule earlier ones, so the most urgent comes last. */
    navigation_run_to(mind, navigation_roam_goal(mind));

    const Sighting *rival = mind_nearest(mind, combat_is_rival);
    if (rival != NULL) {
        combat_attack(mind, rival);
    }
    throwing_dodge(mind);
}

const Brain brain_example = {"a short one to copy", think};
