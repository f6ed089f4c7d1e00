/* A brain to copy: it roams, shoots at the nearest rival, and runs from grenades. */
#include <stddef.h>

#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

static void think(Pilot *pilot)
{
    /* Later calls overrule earlier ones, so the most urgent comes last. */
    navigation_run_to(pilot, navigation_roam_goal(pilot));

    const EntityView *rival = pilot_nearest(pilot, combat_is_rival);
    if (rival != NULL) {
        combat_attack(pilot, rival);
    }
    throwing_dodge(pilot);
}

const Brain brain_example = {"a short one to copy", think};
