/* Plays every mode as it is meant to be played: by stealth in a heist, and to win in an arena. */
#include <stddef.h>

#include "shared/bot/arena.h"
#include "shared/bot/combat.h"
#include "shared/bot/escort.h"
#include "shared/bot/navigation.h"
#include "shared/bot/stealth.h"
#include "shared/bot/throwing.h"
#include "shared/bot/tricks.h"

static const float LURE_AFTER_S = 4;
static const float BACKSTAB_M = 2.5f;

static void sneak(Mind *mind, Task task)
{
    if (task.idle) {
        stealth_lie_low(mind);
        return;
    }
    /* A companion leaves the tricks to the person, whose plan they might spoil. */
    bool free_hand = escort_leader(mind) == NULL;
    if (free_hand && tricks_backstab(mind, BACKSTAB_M)) {
        return;
    }
    stealth_move_to(mind, task.goal);
    const Sighting *blocker = stealth_blocker(mind, LURE_AFTER_S);
    if (free_hand && blocker != NULL) {
        tricks_lure(mind, blocker);
    }
}

static void play_heist(Mind *mind)
{
    sneak(mind, heist_task(mind));
    /* Only a guard is worth a fight. Trolls are outrun, and turrets stay behind. */
    const Sighting *hunter = mind_nearest(mind, combat_is_hunter);
    if (hunter != NULL && hunter->kind == KIND_GUARD) {
        combat_attack(mind, hunter);
    }
    throwing_dodge(mind);
}

static void think(Mind *mind)
{
    if (mind->view->round.mode == MODE_HEIST) {
        play_heist(mind);
    } else {
        arena_play(mind);
    }
}

const Brain brain_default = {"sneaks in a heist, and fights in an arena", think};
