#include "client/hud/hint_progress.h"

#include "client/render/viewer.h"

#define SHOWN_LEAST_S 2.5F
#define SHOWN_MOST_S 9.0F

static unsigned hints_being_tried(const View *view, const EntityView *body, Aim aim)
{
    bool tries[HINT_NONE] = {
        [HINT_MOVE] = vec2_length(body->velocity) > 1,
        [HINT_SNEAK] = (body->flags & ENTITY_SNEAKING) != 0,
        [HINT_DECOY] = aim.throwing == WEAPON_DECOY,
        [HINT_SWORD] = view->own.pawn.weapons[WEAPON_SWORD].cooldown_ticks > 0,
        [HINT_GRENADE] = aim.throwing == WEAPON_GRENADE,
        [HINT_BLASTER] = view->own.pawn.weapons[WEAPON_BLASTER].spent_ticks > 0,
    };
    unsigned bits = 0;
    for (int hint = 0; hint < HINT_NONE; hint++) {
        bits |= (unsigned)tries[hint] << hint;
    }
    return bits;
}

static bool was_tried(const HintProgress *hints)
{
    return (hints->tried >> hints->hint & 1) != 0;
}

void hint_progress_update(HintProgress *hints, const View *view, Aim aim, float elapsed_s)
{
    const EntityView *body = viewer_body(view);
    if (hints->has_played && view->round.phase == PHASE_RESULTS) {
        hints->hint = HINT_NONE;
    }
    /* A hint that nobody can see, as behind a menu, waits. */
    if (hints->hint == HINT_NONE || !aim.active || body == NULL ||
        (body->flags & ENTITY_DOWNED) != 0 || view->round.phase == PHASE_RESULTS) {
        return;
    }
    hints->has_played = true;
    hints->tried |= hints_being_tried(view, body, aim);
    hints->shown_s += elapsed_s;
    if (hints->shown_s > (was_tried(hints) ? SHOWN_LEAST_S : SHOWN_MOST_S)) {
        hints->shown_s = 0;
        do {
            hints->hint++;
        } while (was_tried(hints));
    }
}
