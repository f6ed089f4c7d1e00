/* A brain to copy: it roams, shoots at the nearest rival, and runs from grenades. */
#include <stddef.h>

#include "shared/bot/bot.h"
#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"

static void think(Agent *agent)
{
    /* Later calls overrule earlier ones, so the most urgent comes last. */
    navigation_run_to(agent, navigation_roam_goal(agent));

    const EntityView *rival = agent_nearest(agent, combat_is_rival);
    if (rival != NULL) {
        combat_attack(agent, rival);
    }
    combat_dodge(agent);
}

const Brain brain_example = {"a short one to copy", .think = think};
