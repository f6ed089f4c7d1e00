#include "client/hud/tutor.h"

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

static bool was_tried(const Tutor *tutor)
{
    return (tutor->tried >> tutor->hint & 1) != 0;
}

void tutor_update(Tutor *tutor, const View *view, Aim aim, float elapsed_s)
{
    const EntityView *body = viewer_body(view);
    if (tutor->has_played && view->round.phase == PHASE_RESULTS) {
        tutor->hint = HINT_NONE;
    }
    /* A hint that nobody can see, as behind a menu, waits. */
    if (tutor->hint == HINT_NONE || !aim.active || body == NULL ||
        (body->flags & ENTITY_DOWNED) != 0 || view->round.phase == PHASE_RESULTS) {
        return;
    }
    tutor->has_played = true;
    tutor->tried |= hints_being_tried(view, body, aim);
    tutor->shown_s += elapsed_s;
    if (tutor->shown_s > (was_tried(tutor) ? SHOWN_LEAST_S : SHOWN_MOST_S)) {
        tutor->shown_s = 0;
        do {
            tutor->hint++;
        } while (was_tried(tutor));
    }
}
